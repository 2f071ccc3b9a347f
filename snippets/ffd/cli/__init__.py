"""The `ffd` command. Each subcommand imports its work only when it runs."""
