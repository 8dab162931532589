rackwright_library(render PUBLIC rackwright_io Qt6::Gui PRIVATE Qt6::Svg PkgConfig::documents)
target_compile_options(rackwright_render PUBLIC ${rackwright_variant_options})
# Without this, qpdf 11 warns of its own older smart pointer.
target_compile_definitions(rackwright_render PRIVATE POINTERHOLDER_TRANSITION=4)
rackwright_library(workspace QT PUBLIC rackwright_render rackwright_io)
rackwright_library(widgets QT PUBLIC rackwright_workspace Qt6::Widgets)
rackwright_library(pages QT PUBLIC rackwright_widgets PRIVATE Qt6::Charts Qt6::PrintSupport)
rackwright_library(shell QT PUBLIC rackwright_pages)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resource_files CONFIGURE_DEPENDS ${resources}/*)
qt_add_resources(rackwright_render resources PREFIX / BASE ${resources} FILES ${resource_files})

file(GLOB_RECURSE manual_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(rackwright_shell manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${manual_files})
