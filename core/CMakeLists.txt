rackwright_library(model PUBLIC tl::expected PRIVATE fmt::fmt)
rackwright_library(sizing PUBLIC rackwright_model PRIVATE fmt::fmt)
rackwright_calibration(rackwright_sizing)
rackwright_library(facility PUBLIC rackwright_model PRIVATE fmt::fmt)
rackwright_library(airflow PUBLIC rackwright_facility PRIVATE Threads::Threads)
# The map must follow edits in a debug build too.
file(GLOB solver_sources CONFIGURE_DEPENDS airflow/solver/*.cpp)
set_source_files_properties(${solver_sources} PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O3>)
rackwright_library(cluster PUBLIC rackwright_sizing rackwright_facility PRIVATE fmt::fmt)
rackwright_library(cost PUBLIC rackwright_cluster PRIVATE fmt::fmt)
rackwright_library(planner PUBLIC rackwright_cost PRIVATE fmt::fmt Threads::Threads)
rackwright_checklist(rackwright_planner)
rackwright_library(document PUBLIC rackwright_airflow rackwright_planner PRIVATE fmt::fmt)
target_compile_options(rackwright_document PRIVATE ${rackwright_variant_options})
rackwright_library(io
    PUBLIC rackwright_document Qt6::Core
    PRIVATE Qt6::Sql fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog yaml-cpp
        EXPAT::EXPAT PkgConfig::formats ${CSV_LIBRARY})
set_source_files_properties(io/version.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS RACKWRIGHT_VERSION="${PROJECT_VERSION}")

# Catalog items are the JSON files at the top of catalog/; its folders hold other data.
file(GLOB_RECURSE catalog_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/catalog/*.json)
qt_add_resources(rackwright_io catalog PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${catalog_files})

# The installed library holds all of the above, and shows only api/rackwright/rackwright.h.
include(GenerateExportHeader)
add_library(rackwright_api SHARED api/rackwright.cpp api/results.cpp)
add_library(Rackwright::core ALIAS rackwright_api)
rackwright_defaults(rackwright_api)
rackwright_compile_by_folder(rackwright_api)
target_compile_options(rackwright_api PRIVATE ${rackwright_unoptimised})
generate_export_header(rackwright_api BASE_NAME rackwright EXPORT_FILE_NAME api/rackwright/export.h)
target_sources(rackwright_api PUBLIC FILE_SET HEADERS BASE_DIRS api ${CMAKE_CURRENT_BINARY_DIR}/api
    FILES api/rackwright/rackwright.h ${CMAKE_CURRENT_BINARY_DIR}/api/rackwright/export.h)
target_compile_features(rackwright_api PUBLIC cxx_std_20)
target_link_libraries(rackwright_api PRIVATE rackwright_io nlohmann_json::nlohmann_json)
target_link_options(rackwright_api PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(rackwright_api PROPERTIES OUTPUT_NAME rackwright EXPORT_NAME core
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
