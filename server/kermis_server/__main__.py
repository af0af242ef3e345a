from kermis_server.cli import main

main(prog_name="kermis-server")
