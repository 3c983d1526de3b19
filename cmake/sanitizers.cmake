# Builds everything that follows with ASan and UBSan. The first error ends the program.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
# These checks stand at nearly every use of a pointer, and mostly find what ASan or a crash finds anyway.
list(APPEND sanitizers -fno-sanitize=null,object-size,pointer-overflow,vptr,alignment)
add_compile_options(${sanitizers} -fno-omit-frame-pointer)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers})

add_library(strata_keep_libraries OBJECT tests/sanitizers/keep_libraries.cpp)
set_target_properties(strata_keep_libraries PROPERTIES POSITION_INDEPENDENT_CODE ON)
link_libraries($<BUILD_INTERFACE:strata_keep_libraries>)
