rackwright_library(render USES export PUBLIC Qt6::Gui PRIVATE PkgConfig::documents)
target_compile_options(rackwright_render PUBLIC ${rackwright_variant_options})
# Without this, qpdf 11 warns of its own older smart pointer.
target_compile_definitions(rackwright_render PRIVATE POINTERHOLDER_TRANSITION=4)
rackwright_library(workspace QT USES render)
rackwright_library(widgets QT USES workspace PUBLIC Qt6::Widgets)
rackwright_library(pages QT USES widgets PRIVATE Qt6::PrintSupport)
if(RACKWRIGHT_CHARTS)
    target_link_libraries(rackwright_pages PRIVATE Qt6::Charts)
    target_compile_definitions(rackwright_pages PRIVATE RACKWRIGHT_CHARTS)
else()
    set_source_files_properties(pages/matrix/plot_chart.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
rackwright_library(shell QT USES pages)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resource_files CONFIGURE_DEPENDS ${resources}/*)
qt_add_resources(rackwright_render resources PREFIX / BASE ${resources} FILES ${resource_files})
rackwright_fonts(rackwright_render)

file(GLOB_RECURSE manual_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(rackwright_shell manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${manual_files})
