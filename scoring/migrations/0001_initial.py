import django.db.models.deletion
import django.utils.timezone
import players.keys
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('players', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='QuickStart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('address', models.CharField(db_index=True, max_length=64)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=players.keys.new_key, max_length=20, unique=True)),
                ('version', models.PositiveIntegerField(default=1)),
                ('usual_target', models.PositiveIntegerField(null=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=players.keys.new_key, max_length=20, unique=True)),
                ('version', models.PositiveIntegerField(default=1)),
                ('played_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('dispute_days', models.PositiveSmallIntegerField(default=8)),
                ('each_books', models.BooleanField(default=False)),
                ('team_0', models.CharField(blank=True, max_length=83)),
                ('team_1', models.CharField(blank=True, max_length=83)),
                ('status', models.CharField(choices=[('in_play', 'In Play'), ('finished', 'Finished'), ('abandoned', 'Abandoned')], default='in_play', max_length=10)),
                ('outcome_0', models.CharField(blank=True, choices=[('win', 'Win'), ('loss', 'Loss'), ('draw', 'Draw'), ('forfeit_win', 'Forfeit Win'), ('forfeit_loss', 'Forfeit Loss')], max_length=12)),
                ('outcome_1', models.CharField(blank=True, choices=[('win', 'Win'), ('loss', 'Loss'), ('draw', 'Draw'), ('forfeit_win', 'Forfeit Win'), ('forfeit_loss', 'Forfeit Loss')], max_length=12)),
                ('points_0', models.IntegerField(null=True)),
                ('points_1', models.IntegerField(null=True)),
                ('ended_by', models.CharField(blank=True, max_length=12)),
                ('ended_at', models.DateTimeField(null=True)),
                ('disputed', models.BooleanField(default=False)),
                ('reseated', models.BooleanField(default=False)),
                ('snapshot', models.JSONField()),
                ('copy_of', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='scoring.game')),
                ('keeper_link', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='game', to='players.link')),
                ('league', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='games', to='players.league')),
                ('table', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='games', to='scoring.table')),
            ],
        ),
        migrations.CreateModel(
            name='Dispute',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('watcher', 'Watcher'), ('player', 'Player'), ('scorekeeper', 'Scorekeeper'), ('organiser', 'Organiser'), ('host', 'Host')], max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(choices=[('start', 'Start'), ('bid', 'Bid'), ('score', 'Score'), ('correct', 'Correct'), ('undo', 'Undo'), ('void', 'Void'), ('insert', 'Insert'), ('rules', 'Rules'), ('seats', 'Seats'), ('dealer', 'Dealer'), ('declare', 'Declare'), ('abandon', 'Abandon'), ('resume', 'Resume'), ('keeper', 'Keeper')], max_length=10)),
                ('hand', models.CharField(blank=True, max_length=40)),
                ('data', models.JSONField()),
                ('subject', models.CharField(max_length=50)),
                ('reason', models.CharField(max_length=500)),
                ('side', models.PositiveSmallIntegerField()),
                ('raised_on', models.PositiveIntegerField()),
                ('request_key', models.CharField(max_length=40)),
                ('state', models.CharField(choices=[('open', 'Open'), ('contested', 'Contested'), ('held', 'Agreed, not confirmed'), ('agreed', 'Agreed'), ('upheld', 'Upheld'), ('amended', 'Amended'), ('rejected', 'Rejected'), ('withdrawn', 'Withdrawn')], default='open', max_length=10)),
                ('closed_at', models.DateTimeField(null=True)),
                ('unread', models.BooleanField(default=False)),
                ('league', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='disputes', to='players.league')),
                ('organiser', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.organiser')),
                ('phone', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.phone')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.player')),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='disputes', to='scoring.game')),
            ],
            options={
                'ordering': ['created_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Keeper',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('ended_at', models.DateTimeField(null=True)),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='keepers', to='scoring.game')),
                ('link', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='keepers', to='players.link')),
                ('phone', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='keeping', to='players.phone')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='players.player')),
            ],
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('watcher', 'Watcher'), ('player', 'Player'), ('scorekeeper', 'Scorekeeper'), ('organiser', 'Organiser'), ('host', 'Host')], max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('number', models.PositiveIntegerField()),
                ('kind', models.CharField(choices=[('start', 'Start'), ('bid', 'Bid'), ('score', 'Score'), ('correct', 'Correct'), ('undo', 'Undo'), ('void', 'Void'), ('insert', 'Insert'), ('rules', 'Rules'), ('seats', 'Seats'), ('dealer', 'Dealer'), ('declare', 'Declare'), ('abandon', 'Abandon'), ('resume', 'Resume'), ('keeper', 'Keeper')], max_length=10)),
                ('hand', models.CharField(blank=True, max_length=40)),
                ('data', models.JSONField()),
                ('reason', models.CharField(blank=True, max_length=500)),
                ('request_key', models.CharField(max_length=40)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='scoring.game')),
                ('organiser', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.organiser')),
                ('phone', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.phone')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.player')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notices', to='players.player')),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notices', to='scoring.revision')),
            ],
        ),
        migrations.CreateModel(
            name='Move',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('watcher', 'Watcher'), ('player', 'Player'), ('scorekeeper', 'Scorekeeper'), ('organiser', 'Organiser'), ('host', 'Host')], max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('act', models.CharField(choices=[('comment', 'Comment'), ('agree', 'Agree'), ('contest', 'Contest'), ('withdraw', 'Withdraw'), ('uphold', 'Uphold'), ('amend', 'Amend'), ('reject', 'Reject'), ('reopen', 'Reopen')], max_length=10)),
                ('note', models.CharField(blank=True, max_length=500)),
                ('played', models.BooleanField(default=False)),
                ('request_key', models.CharField(max_length=40)),
                ('dispute', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='moves', to='scoring.dispute')),
                ('organiser', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.organiser')),
                ('phone', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.phone')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.player')),
                ('revision', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='move', to='scoring.revision')),
            ],
            options={
                'ordering': ['created_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='RuleSet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('options', models.JSONField()),
                ('league', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='rule_sets', to='players.league')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='scoring.game')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='seats', to='players.player')),
            ],
        ),
        migrations.CreateModel(
            name='WaitingPair',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first', models.CharField(max_length=40)),
                ('second', models.CharField(max_length=40)),
                ('place', models.PositiveIntegerField(null=True)),
                ('request_key', models.CharField(default=players.keys.new_key, max_length=40)),
                ('phone', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='players.phone')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pairs', to='scoring.table')),
            ],
        ),
        migrations.AddIndex(
            model_name='dispute',
            index=models.Index(fields=['league', 'closed_at'], name='scoring_dis_league__1a1ced_idx'),
        ),
        migrations.AddIndex(
            model_name='dispute',
            index=models.Index(condition=models.Q(('unread', True)), fields=['player'], name='answers_unread'),
        ),
        migrations.AddConstraint(
            model_name='dispute',
            constraint=models.UniqueConstraint(condition=models.Q(('closed_at', None)), fields=('game', 'subject'), name='one_open_dispute_a_hand'),
        ),
        migrations.AddConstraint(
            model_name='dispute',
            constraint=models.UniqueConstraint(fields=('game', 'request_key'), name='a_dispute_counts_once'),
        ),
        migrations.AddConstraint(
            model_name='keeper',
            constraint=models.UniqueConstraint(condition=models.Q(('ended_at', None)), fields=('game', 'phone'), name='keeper_once'),
        ),
        migrations.AddConstraint(
            model_name='revision',
            constraint=models.UniqueConstraint(fields=('game', 'number'), name='revisions_in_sequence'),
        ),
        migrations.AddConstraint(
            model_name='revision',
            constraint=models.UniqueConstraint(fields=('game', 'request_key'), name='a_request_counts_once'),
        ),
        migrations.AddConstraint(
            model_name='move',
            constraint=models.UniqueConstraint(fields=('dispute', 'request_key'), name='a_move_counts_once'),
        ),
        migrations.AddConstraint(
            model_name='ruleset',
            constraint=models.UniqueConstraint(fields=('league', 'name'), name='rules_named_once'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('game', 'number'), name='one_to_a_seat'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['league', 'played_at'], name='scoring_gam_league__adf2c7_idx'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['league', 'status', 'played_at', 'id', 'outcome_0', 'outcome_1', 'points_0', 'points_1', 'ended_at', 'disputed', 'reseated'], name='results_in_order'),
        ),
        migrations.AddConstraint(
            model_name='waitingpair',
            constraint=models.UniqueConstraint(fields=('table', 'request_key'), name='a_pair_joins_once'),
        ),
    ]
