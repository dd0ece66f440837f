import datetime
import django.db.models.deletion
import django.utils.timezone
import players.keys
import seasons.models.seasons
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('players', '0001_initial'),
        ('scoring', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Playoff',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('size', models.PositiveSmallIntegerField()),
                ('best_of', models.JSONField(default=list)),
                ('third_place', models.BooleanField(default=False)),
                ('starts_at', models.DateTimeField()),
                ('days_apart', models.PositiveSmallIntegerField(default=0)),
                ('confirmed_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Calendar',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('secret', models.CharField(default=players.keys.new_key, max_length=20, unique=True)),
                ('league', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='calendar', to='players.league')),
            ],
        ),
        migrations.CreateModel(
            name='Entrant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('team_name', models.CharField(blank=True, max_length=40)),
                ('division', models.CharField(blank=True, max_length=40)),
                ('withdrawn_at', models.DateTimeField(null=True)),
                ('first', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.player')),
                ('second', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.player')),
            ],
        ),
        migrations.CreateModel(
            name='Fixture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=players.keys.new_key, max_length=20)),
                ('starts_at', models.DateTimeField()),
                ('table', models.CharField(blank=True, max_length=40)),
                ('games', models.PositiveSmallIntegerField(default=1)),
                ('options', models.JSONField(null=True)),
                ('moves', models.PositiveIntegerField(default=0)),
                ('drawn', models.BooleanField(default=False)),
                ('playoff_round', models.PositiveSmallIntegerField(null=True)),
                ('playoff_slot', models.PositiveSmallIntegerField(null=True)),
                ('source', models.CharField(blank=True, max_length=200)),
                ('away', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('away_partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('home', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('home_partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
            ],
            options={
                'ordering': ['starts_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('watcher', 'Watcher'), ('player', 'Player'), ('scorekeeper', 'Scorekeeper'), ('organiser', 'Organiser'), ('host', 'Host')], max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(choices=[('stands', 'Stands'), ('follows', 'Follows'), ('through', 'Through'), ('replay', 'Replay'), ('seeds_stay', 'Seeds Stay'), ('reseed', 'Reseed')], max_length=10)),
                ('reason', models.CharField(max_length=500)),
                ('fixture', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.fixture')),
                ('organiser', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.organiser')),
                ('phone', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.phone')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.player')),
                ('playoff', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rulings', to='seasons.playoff')),
                ('winner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Season',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('format', models.CharField(choices=[('open', 'Open'), ('fixed', 'Fixed'), ('rotating', 'Rotating')], default='open', max_length=10)),
                ('options', models.JSONField()),
                ('first_night', models.DateField()),
                ('start_time', models.TimeField(default=datetime.time(19, 0))),
                ('weeks_apart', models.PositiveSmallIntegerField(default=1)),
                ('rounds_a_night', models.PositiveSmallIntegerField(default=1)),
                ('fixture_games', models.PositiveSmallIntegerField(default=1)),
                ('meetings', models.PositiveSmallIntegerField(default=1)),
                ('rounds', models.PositiveSmallIntegerField(null=True)),
                ('drop_in', models.BooleanField(default=False)),
                ('dispute_days', models.PositiveSmallIntegerField(default=8)),
                ('min_games', models.PositiveSmallIntegerField(default=0)),
                ('ranking', models.JSONField(default=seasons.models.seasons.default_ranking)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('closed_at', models.DateTimeField(null=True)),
                ('champion', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='seasons.entrant')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seasons', to='players.league')),
            ],
        ),
        migrations.AddField(
            model_name='playoff',
            name='season',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='playoff', to='seasons.season'),
        ),
        migrations.AddField(
            model_name='fixture',
            name='season',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='fixtures', to='seasons.season'),
        ),
        migrations.AddField(
            model_name='entrant',
            name='season',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entrants', to='seasons.season'),
        ),
        migrations.CreateModel(
            name='Bye',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('starts_at', models.DateTimeField()),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='seasons.entrant')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='byes', to='seasons.season')),
            ],
        ),
        migrations.CreateModel(
            name='SeasonGame',
            fields=[
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='in_season', serialize=False, to='scoring.game')),
                ('number', models.PositiveSmallIntegerField(default=1)),
                ('source', models.CharField(blank=True, max_length=200)),
                ('away', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('away_partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('fixture', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='played', to='seasons.fixture')),
                ('home', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('home_partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='games', to='seasons.season')),
            ],
        ),
        migrations.CreateModel(
            name='Seed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField(null=True)),
                ('place', models.PositiveSmallIntegerField(null=True)),
                ('declined', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='seasons.entrant')),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('playoff', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seeds', to='seasons.playoff')),
            ],
        ),
        migrations.CreateModel(
            name='ForfeitClaim',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('watcher', 'Watcher'), ('player', 'Player'), ('scorekeeper', 'Scorekeeper'), ('organiser', 'Organiser'), ('host', 'Host')], max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('winner', models.PositiveSmallIntegerField(null=True)),
                ('note', models.CharField(blank=True, max_length=500)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('confirmed', 'Confirmed'), ('refused', 'Refused'), ('withdrawn', 'Withdrawn'), ('played', 'Played'), ('reversed', 'Reversed')], default='waiting', max_length=10)),
                ('decided_at', models.DateTimeField(null=True)),
                ('decided_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.organiser')),
                ('fixture', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='forfeit_claims', to='seasons.fixture')),
                ('organiser', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.organiser')),
                ('phone', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.phone')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.player')),
            ],
            options={
                'ordering': ['created_at', 'pk'],
                'constraints': [models.UniqueConstraint(condition=models.Q(('state', 'waiting')), fields=('fixture',), name='one_forfeit_claim_waits')],
            },
        ),
        migrations.AddConstraint(
            model_name='season',
            constraint=models.UniqueConstraint(fields=('league', 'name'), name='season_named_once'),
        ),
        migrations.AddIndex(
            model_name='fixture',
            index=models.Index(fields=['season', 'starts_at'], name='seasons_fix_season__ebf41d_idx'),
        ),
        migrations.AddConstraint(
            model_name='seasongame',
            constraint=models.UniqueConstraint(condition=models.Q(('fixture__isnull', False)), fields=('fixture', 'number'), name='a_fixture_game_starts_once'),
        ),
        migrations.AddConstraint(
            model_name='seed',
            constraint=models.UniqueConstraint(fields=('playoff', 'number'), name='one_to_a_seed'),
        ),
    ]
