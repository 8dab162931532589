# The settings that every Rackwright target shares.

# Qt 6.4's moc cannot parse libstdc++'s <concepts>, and needs nothing from it.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

# Tests spend their time in the product, so optimising them only slows the build.
set(rackwright_unoptimised $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

function(rackwright_defaults target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Designated initialisers leave members at their defaults on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 raises these falsely inside std::string and std::optional when it optimises.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${RACKWRIGHT_WERROR})
endfunction()

# rackwright_library(FOLDER [QT] [PUBLIC targets...] [PRIVATE targets...]) makes rackwright_FOLDER
# from every source under FOLDER. QT runs moc over it.
function(rackwright_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "QT" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(target rackwright_${folder})
    add_library(${target} STATIC ${sources})
    rackwright_defaults(${target})
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    set_target_properties(${target} PROPERTIES AUTOMOC ${arg_QT} LINKER_LANGUAGE CXX)
endfunction()

# When it moves a Shape or a Block, GCC 12 takes one alternative's number for the length of another's string.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    set(rackwright_variant_options -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
endif()
