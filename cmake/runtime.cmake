# Sinew::Runtime: what a game links. It depends on Highway and on nothing else that is compiled.
sinew_module(core)
target_link_libraries(sinew_core PUBLIC tl::expected)
sinew_module(body USES core)
sinew_module(runtime USES body LINKS hwy::hwy)
sinew_module(graph USES runtime)
sinew_module(solvers USES runtime)

add_library(sinew_game INTERFACE)
target_link_libraries(sinew_game INTERFACE sinew_graph sinew_solvers)
add_library(Sinew::Runtime ALIAS sinew_game)
