import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('players', '0001_initial'),
        ('seasons', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('watcher', 'Watcher'), ('player', 'Player'), ('scorekeeper', 'Scorekeeper'), ('organiser', 'Organiser'), ('host', 'Host')], max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('season_name', models.CharField(max_length=40)),
                ('file_name', models.CharField(max_length=100)),
                ('summary', models.CharField(blank=True, max_length=200)),
                ('imported_at', models.DateTimeField(null=True)),
                ('undone_at', models.DateTimeField(null=True)),
                ('log', models.JSONField(default=dict)),
                ('sheet', models.BinaryField(default=b'')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='imports', to='players.league')),
                ('organiser', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.organiser')),
                ('phone', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.phone')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='players.player')),
                ('season', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='imports', to='seasons.season')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Spelling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField()),
                ('entrant', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='spellings', to='seasons.entrant')),
                ('made_by', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='spellings', to='transfer.import')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='spellings', to='players.player')),
            ],
        ),
    ]
