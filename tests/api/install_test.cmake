# Installs the build, and then builds and runs the example against it as another project would.
set(work ${BUILD}/install-test)
file(REMOVE_RECURSE ${work})
set(ENV{RACKWRIGHT_DATA} ${work})

function(run)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE COMMAND_ERROR_IS_FATAL ANY)
    set(output "${output}" PARENT_SCOPE)
endfunction()

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/prefix)
run(${CMAKE_COMMAND} -S ${work}/prefix/share/doc/rackwright/examples/library -B ${work}/example -G ${GENERATOR}
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_PREFIX_PATH=${work}/prefix)
run(${CMAKE_COMMAND} --build ${work}/example)
file(WRITE ${work}/brief.yaml "name: Two servers\nhardware: [{type: dgx-h100, count: 2}]\n")
run(${work}/example/headroom ${work}/brief.yaml ${work}/plan.rackplan dgx-h100)
if(NOT output MATCHES "Two servers: 16 accelerators, 20.4 kW")
    message(FATAL_ERROR "The example printed something else")
endif()
run(${work}/prefix/bin/rackwright-cli check ${work}/plan.rackplan)
file(REMOVE_RECURSE ${work})
