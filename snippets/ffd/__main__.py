from ffd.cli.main import run

run()
