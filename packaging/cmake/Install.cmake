# What `cmake --install` puts in place, and `./dev package` puts in the .deb.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(RACKWRIGHT_BUNDLED)
    install(TARGETS rackwright rackwright-cli DESTINATION $<IF:$<PLATFORM_ID:Windows>,.,bin>)
    install(DIRECTORY resources/examples DESTINATION .)
    install(FILES packaging/bundle/notice.txt DESTINATION licences RENAME README.txt)
    install(DIRECTORY /usr/share/common-licenses DESTINATION licences REGEX "/(L?GPL|GFDL)$" EXCLUDE)
    rackwright_install_font_licences(licences)
    return()
endif()

install(TARGETS rackwright rackwright-cli)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Rackwright)
install(TARGETS rackwright_api EXPORT Rackwright FILE_SET HEADERS)
install(EXPORT Rackwright NAMESPACE Rackwright:: FILE RackwrightConfig.cmake DESTINATION ${package_folder})
# No release breaks a program that was written against an earlier one.
write_basic_package_version_file(RackwrightConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/RackwrightConfigVersion.cmake DESTINATION ${package_folder})

set(shared ${CMAKE_INSTALL_DATADIR})
install(FILES README.md CHANGELOG.md DESTINATION ${shared}/doc/rackwright)
install(DIRECTORY docs DESTINATION ${shared}/doc/rackwright)
rackwright_install_font_licences(${shared}/doc/rackwright/licences)
install(DIRECTORY resources/examples/ DESTINATION ${shared}/doc/rackwright/examples)
install(DIRECTORY tests/api/example/ DESTINATION ${shared}/doc/rackwright/examples/library)

if(UNIX AND NOT APPLE)
    set(id org.rackwright.Rackwright)
    install(FILES packaging/linux/${id}.desktop DESTINATION ${shared}/applications)
    install(FILES packaging/linux/${id}.metainfo.xml DESTINATION ${shared}/metainfo)
    install(FILES packaging/linux/rackwright.xml DESTINATION ${shared}/mime/packages)
    install(FILES packaging/linux/rackwright.1 packaging/linux/rackwright-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES resources/icons/rackwright.png DESTINATION ${shared}/icons/hicolor/128x128/apps)
    install(FILES packaging/linux/rackwright.svg DESTINATION ${shared}/icons/hicolor/scalable/apps)
    include(${CMAKE_CURRENT_LIST_DIR}/Debian.cmake)
endif()
