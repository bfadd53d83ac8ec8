include(GNUInstallDirs)

function(install_program name summary)
  set(page "${CMAKE_CURRENT_BINARY_DIR}/${name}.1")
  add_custom_command(
    OUTPUT "${page}"
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${name}>" "-DSUMMARY=${summary}" "-DVERSION=${PROJECT_VERSION}"
            "-DOUTPUT=${page}" -P "${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake"
    DEPENDS ${name} manual.cmake
    VERBATIM)
  add_custom_target(${name}-manual ALL DEPENDS "${page}")
  install(TARGETS ${name})
  install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME ${name})
  install(FILES completion.fish DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" RENAME ${name}.fish)
endfunction()

install_program(marienbad "play Nim as in Last Year at Marienbad")
install_program(marienbad-server "host games of Marienbad")
install_program(marienbad-load "measure a Marienbad server on this machine")
install(FILES marienbad.service marienbad-backup.service marienbad-backup.timer DESTINATION lib/systemd/system)
if(TARGET marienbad-ssh)
  install_program(marienbad-ssh "let anyone play Marienbad with ssh")
  install(FILES marienbad-ssh.service DESTINATION lib/systemd/system)
endif()
install(FILES completion.zsh DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" RENAME _marienbad)
install(FILES alerts.yaml DESTINATION "${CMAKE_INSTALL_DATADIR}/marienbad")
install(FILES ../README.md ../LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES ../protocol/README.md ../protocol/asyncapi.yaml DESTINATION "${CMAKE_INSTALL_DOCDIR}/protocol")
install(DIRECTORY ../docs ../examples DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Marienbad contributors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
