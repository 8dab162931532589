# The builds of `./dev sanitize` and `./dev fuzz`, which need clang.

if(RACKWRIGHT_SANITIZER MATCHES "^(address|fuzzer)$")
    add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all
        $<$<STREQUAL:${RACKWRIGHT_SANITIZER},fuzzer>:-fsanitize=fuzzer-no-link>)
    # The standard library then checks indexes and empty optionals.
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
elseif(RACKWRIGHT_SANITIZER STREQUAL "thread")
    add_compile_options(-fsanitize=thread)
    add_link_options(-fsanitize=thread)
elseif(RACKWRIGHT_SANITIZER)
    message(FATAL_ERROR "RACKWRIGHT_SANITIZER is address, thread or fuzzer, not ${RACKWRIGHT_SANITIZER}")
endif()

if(RACKWRIGHT_SANITIZER)
    # Warnings are the ordinary build's business, and ccache needs a precompiled header to have no timestamps.
    add_compile_options(-gline-tables-only -fno-omit-frame-pointer -w "SHELL:-Xclang -fno-pch-timestamp")
endif()
