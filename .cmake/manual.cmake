# Run as a script: writes PROGRAM's option table as the compressed manual page PAGE.gz.
execute_process(COMMAND "${PROGRAM}" --help=man OUTPUT_FILE "${PAGE}" COMMAND_ERROR_IS_FATAL ANY)
file(ARCHIVE_CREATE OUTPUT "${PAGE}.gz" PATHS "${PAGE}" FORMAT raw COMPRESSION GZip)
