# The .deb, which CPack makes from what Install.cmake installs.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME rackwright)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "planner for GPU datacenters")
set(CPACK_PACKAGE_DESCRIPTION
"Rackwright sizes hardware for AI workloads, racks and cables it, checks power,
cooling and structure in every single failure, prices it, and prints readiness
audits, proposals and install packs.

This package holds the desktop application, its command line, and a C++ library
with its CMake package.")
set(RACKWRIGHT_MAINTAINER "Rackwright developers <developers@rackwright.invalid>" CACHE STRING "Whom the .deb names")
set(CPACK_PACKAGE_CONTACT ${RACKWRIGHT_MAINTAINER})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian/finish.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/triggers)
# Plug-ins are loaded by name, so no scan of the programs finds them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6sql6-sqlite, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, hicolor-icon-theme, shared-mime-info")
include(CPack)
