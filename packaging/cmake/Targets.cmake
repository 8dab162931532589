# The settings that every Rackwright target shares.

# Qt 6.4's moc cannot parse libstdc++'s <concepts>, and needs nothing from it.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

if(WIN32)
    enable_language(RC)
    add_compile_definitions(NOMINMAX)
    # A whole folder has more sections than an ordinary object file holds.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:$<IF:$<CXX_COMPILER_ID:MSVC>,/bigobj,-Wa$<COMMA>-mbig-obj>>)
endif()

# Tests and commands spend their time in the libraries, so optimising them only slows the build.
set(rackwright_unoptimised $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
# Above the sizing and the rules, time goes on those two, on Qt and on strings, so little more than inlining pays.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
    set(rackwright_lightly_optimised $<$<CONFIG:Release>:-O1>)
endif()

# Compiles the sources of each folder as one, since they share most of their inline functions and templates.
# check-names.sh keeps their file-local names apart. Call it once the target has its sources.
function(rackwright_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
        cmake_path(GET path PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Gives a program its icon, its version and its manifest, and as much stack as it has on Linux.
function(rackwright_windows_program target)
    configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/program.rc.in ${target}.rc @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
    if(MSVC)
        target_link_options(${target} PRIVATE /MANIFEST:NO /STACK:8388608)
    else()
        target_link_options(${target} PRIVATE LINKER:--stack,8388608)
    endif()
endfunction()

function(rackwright_defaults target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:/W4 /utf-8>)
    else()
        # Designated initialisers leave members at their defaults on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 raises these falsely inside std::string and std::optional when it optimises.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    endif()
    # Collecting its garbage later takes GCC less time over a whole folder.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${RACKWRIGHT_WERROR})
    get_target_property(type ${target} TYPE)
    if(WIN32 AND type STREQUAL "EXECUTABLE")
        rackwright_windows_program(${target})
    endif()
endfunction()

# rackwright_library(FOLDER [QT] [USES folders...] [PUBLIC targets...] [PRIVATE targets...]) makes rackwright_FOLDER
# from every source under FOLDER. QT runs moc over it.
function(rackwright_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "QT" "" "USES;PUBLIC;PRIVATE")
    list(TRANSFORM arg_USES PREPEND rackwright_)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(target rackwright_${folder})
    add_library(${target} STATIC ${sources})
    rackwright_defaults(${target})
    rackwright_compile_by_folder(${target})
    target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    set_target_properties(${target} PROPERTIES AUTOMOC ${arg_QT} LINKER_LANGUAGE CXX)
endfunction()

# When it moves a Shape or a Block, GCC 12 takes one alternative's number for the length of another's string.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    set(rackwright_variant_options -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
endif()
