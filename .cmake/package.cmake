# What is installed beside the programs, and the two Debian packages that CPack makes of it all.
set(documents "${CMAKE_INSTALL_DATADIR}/doc/sightline")
install(FILES server/packaging/server.ini DESTINATION "${documents}" COMPONENT server)
install(DIRECTORY docs/ DESTINATION "${documents}" COMPONENT server)
install(DIRECTORY server/maps/shipped/ DESTINATION "${CMAKE_INSTALL_DATADIR}/sightline/maps"
  COMPONENT server)

# These name absolute paths, so they go in the package alone and never under another prefix.
install(FILES server/packaging/server.ini DESTINATION /etc/sightline
  COMPONENT service EXCLUDE_FROM_ALL)
install(FILES server/packaging/sightline-server.service DESTINATION /lib/systemd/system
  COMPONENT service EXCLUDE_FROM_ALL)
set(CPACK_COMPONENTS_ALL server soak service)

if(SIGHTLINE_CLIENT)
  install(FILES client/packaging/sightline.desktop
    DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT sightline)
  install(FILES client/packaging/sightline.svg
    DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" COMPONENT sightline)
  list(APPEND CPACK_COMPONENTS_ALL sightline)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Sightline project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_HOSTING_PACKAGE_NAME sightline-server)
set(CPACK_DEBIAN_HOSTING_DESCRIPTION "The server and the soak test, which need no display.")
set(CPACK_DEBIAN_HOSTING_PACKAGE_DEPENDS passwd)
set(CPACK_DEBIAN_HOSTING_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_HOSTING_PACKAGE_CONTROL_EXTRA
  PREPEND "${PROJECT_SOURCE_DIR}/server/packaging/debian/")

set(CPACK_DEBIAN_GAME_PACKAGE_NAME sightline)
set(CPACK_DEBIAN_GAME_DESCRIPTION "The game's window, from which you host, join and watch.")
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "sightline-server (= ${PROJECT_VERSION}), fonts-dejavu-core")
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS "fonts-inter, fonts-noto-core")

include(CPack)
foreach(component IN ITEMS server soak service)
  cpack_add_component(${component} GROUP hosting)
endforeach()
cpack_add_component(sightline GROUP game)
