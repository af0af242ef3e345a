from kermis_client.cli import main

main(prog_name="kermis")
