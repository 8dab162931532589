# Each folder may use those after USES, and what they use. docs/architecture.md says what each is for.
rackwright_library(base PUBLIC tl::expected PRIVATE Qt6::Core PkgConfig::sums)
rackwright_library(catalog USES base)
rackwright_library(sizing USES catalog)
rackwright_library(workload USES sizing)
rackwright_library(findings USES base)
rackwright_library(plan USES workload findings)
rackwright_library(facility USES plan)
rackwright_library(airflow USES facility PRIVATE $<LINK_ONLY:Threads::Threads>)
rackwright_library(network USES facility)
rackwright_library(placement USES network)
rackwright_library(cost USES facility)
rackwright_library(records USES facility)
rackwright_library(assess USES placement cost)
rackwright_library(design USES assess records PRIVATE $<LINK_ONLY:Threads::Threads>)
rackwright_library(document USES design airflow)
rackwright_library(files USES base PUBLIC Qt6::Core yaml-cpp::yaml-cpp PRIVATE spdlog::spdlog PkgConfig::formats)
rackwright_library(sheets USES files catalog PRIVATE nlohmann_json::nlohmann_json PkgConfig::formats ${CSV_LIBRARY})
rackwright_library(store USES sheets cost PRIVATE Qt6::Sql nlohmann_json::nlohmann_json PkgConfig::formats)
rackwright_library(import USES store document PRIVATE nlohmann_json::nlohmann_json)
rackwright_library(export USES import PRIVATE nlohmann_json::nlohmann_json PkgConfig::formats)

rackwright_calibration(rackwright_sizing)
rackwright_checklist(rackwright_assess)
target_compile_options(rackwright_document PRIVATE ${rackwright_variant_options})
# The map must follow edits in a debug build too.
file(GLOB solver_sources CONFIGURE_DEPENDS airflow/solver/*.cpp)
set_source_files_properties(${solver_sources} PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O3>)
set_source_files_properties(files/version.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS RACKWRIGHT_VERSION="${PROJECT_VERSION}")

# Catalog items are the JSON files at the top of catalog/; its folders hold other data.
file(GLOB_RECURSE catalog_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/catalog/*.json)
qt_add_resources(rackwright_sheets catalog PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${catalog_files})

# The installed library holds all of the above, and shows only api/rackwright/rackwright.h.
include(GenerateExportHeader)
add_library(rackwright_api SHARED api/rackwright.cpp)
add_library(Rackwright::core ALIAS rackwright_api)
rackwright_defaults(rackwright_api)
rackwright_compile_by_folder(rackwright_api)
target_compile_options(rackwright_api PRIVATE ${rackwright_unoptimised})
generate_export_header(rackwright_api BASE_NAME rackwright EXPORT_FILE_NAME api/rackwright/export.h)
target_sources(rackwright_api PUBLIC FILE_SET HEADERS BASE_DIRS api ${CMAKE_CURRENT_BINARY_DIR}/api
    FILES api/rackwright/rackwright.h ${CMAKE_CURRENT_BINARY_DIR}/api/rackwright/export.h)
target_compile_features(rackwright_api PUBLIC cxx_std_20)
target_link_libraries(rackwright_api PRIVATE rackwright_export)
target_link_options(rackwright_api PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(rackwright_api PROPERTIES OUTPUT_NAME rackwright EXPORT_NAME core
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
