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
            name='Season',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('format', models.CharField(choices=[('open', 'Open'), ('fixed', 'Fixed'), ('rotating', 'Rotating')], default='open', max_length=10)),
                ('options', models.JSONField()),
                ('first_night', models.DateField()),
                ('dispute_days', models.PositiveSmallIntegerField(default=8)),
                ('min_games', models.PositiveSmallIntegerField(default=0)),
                ('ranking', models.JSONField(default=seasons.models.seasons.default_ranking)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('closed_at', models.DateTimeField(null=True)),
                ('champion', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='seasons.entrant')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seasons', to='players.league')),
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
                ('playoff_round', models.PositiveSmallIntegerField(null=True)),
                ('playoff_slot', models.PositiveSmallIntegerField(null=True)),
                ('source', models.CharField(blank=True, max_length=200)),
                ('away', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('away_partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('home', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('home_partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='seasons.entrant')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fixtures', to='seasons.season')),
            ],
            options={
                'ordering': ['starts_at', 'pk'],
            },
        ),
        migrations.AddField(
            model_name='entrant',
            name='season',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entrants', to='seasons.season'),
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
        migrations.AddConstraint(
            model_name='season',
            constraint=models.UniqueConstraint(fields=('league', 'name'), name='season_named_once'),
        ),
        migrations.AddConstraint(
            model_name='seasongame',
            constraint=models.UniqueConstraint(condition=models.Q(('fixture__isnull', False)), fields=('fixture', 'number'), name='a_fixture_game_starts_once'),
        ),
    ]
