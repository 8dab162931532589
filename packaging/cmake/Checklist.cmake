# Compiles catalog/checklist.tsv into core/assess, since the verdict depends on it.
function(rackwright_checklist target)
    set(path ${PROJECT_SOURCE_DIR}/catalog/checklist.tsv)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} table)
    file(CONFIGURE OUTPUT checklist_data.cpp @ONLY CONTENT [[
// Generated from catalog/checklist.tsv.
namespace rackwright {
const char* checklistTable() {
    return R"table(@table@)table";
}
}
]])
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/checklist_data.cpp)
endfunction()
