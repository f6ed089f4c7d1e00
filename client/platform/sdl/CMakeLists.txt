sightline_program(sightline LINKS client)
# It hosts by starting the server that stands beside it.
add_dependencies(sightline sightline-server)
