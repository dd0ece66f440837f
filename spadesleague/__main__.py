from spadesleague.cli import main

main()
