# What `cmake --install` adds to the programs and their shared files.

install(FILES packaging/man/ulpbench-worker.1 DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions
        RENAME ulpbench-cli)

# The page is made from the program's own help, so it cannot fall behind it.
set(cli_page "${PROJECT_BINARY_DIR}/ulpbench-cli.1")
install(CODE "execute_process(
    COMMAND \"${PROJECT_SOURCE_DIR}/packaging/man/cli_page.sh\" \"$<TARGET_FILE:ulpbench-cli>\"
    OUTPUT_FILE \"${cli_page}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${cli_page}" DESTINATION share/man/man1)

if(ULPBENCH_DESKTOP)
    install(FILES packaging/man/ulpbench.1 DESTINATION share/man/man1)
    install(FILES resources/desktop/ulpbench.desktop DESTINATION share/applications)
    install(FILES resources/desktop/org.ulpbench.Ulpbench.metainfo.xml DESTINATION share/metainfo)
    install(FILES resources/desktop/ulpbench.xml DESTINATION share/mime/packages)
    install(FILES resources/icons/ulpbench.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()
