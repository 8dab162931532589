# The typefaces are built into the programs, so that a document has the same pages on every system.
set(RACKWRIGHT_FONTS /usr/share/fonts CACHE PATH "The folder under which the font files are")

function(rackwright_fonts target)
    foreach(name Inter-Regular.otf Inter-Italic.otf Inter-SemiBold.otf Inter-Bold.otf DejaVuSans.ttf DejaVuSans-Bold.ttf
            wqy-microhei.ttc)
        file(GLOB_RECURSE found ${RACKWRIGHT_FONTS}/${name})
        if(NOT found)
            message(FATAL_ERROR "${name} is not under ${RACKWRIGHT_FONTS}. docs/install.md says where to get it.")
        endif()
        list(GET found 0 file)
        set_source_files_properties(${file} PROPERTIES QT_RESOURCE_ALIAS ${name})
        list(APPEND files ${file})
    endforeach()
    qt_add_resources(${target} fonts PREFIX /fonts FILES ${files} OPTIONS --no-compress)
endfunction()

# rackwright_install_font_licences(FOLDER) takes them from Debian's packages, where those gave the fonts.
function(rackwright_install_font_licences folder)
    foreach(package fonts-inter fonts-dejavu-core fonts-wqy-microhei)
        install(FILES /usr/share/doc/${package}/copyright DESTINATION ${folder} RENAME ${package}.txt OPTIONAL)
    endforeach()
endfunction()
