#include <iostream>

#include "../server/client.h"
#include "command.h"
#include "scene/shell/jobs.h"
#include "sinew/native/storage.h"

namespace sinew::cli {
namespace {

struct AgentWords {
  std::optional<std::string> folder;
  std::optional<std::string> scene;
  std::optional<std::string> link;
};

Result<AgentServer> make_agent(const Host& host, const AgentWords& words) {
  if (words.folder && host.files->kind(*words.folder) != FileKind::kFolder) {
    return fail({ErrorCode::kNotFound, *words.folder, "", "there is no such folder", "Make it first"});
  }
  ScenePlace place{host, native_storage(), random_token(), words.scene.value_or("scene.tpscene")};
  if (!words.link) {
    if (words.folder) return AgentServer(std::move(place), *words.folder);
    return fail({ErrorCode::kInvalidArgument, "", "", "the agent has nothing to work on",
                 "Give a FOLDER, or --join LINK, or both"});
  }
  if (words.scene) {
    return fail({ErrorCode::kInvalidArgument, "", "--scene", "an agent that joins has the server's scene",
                 "Give either --scene or --join"});
  }
  SINEW_TRY(DialHub dial, server::dialler_for(*words.link));
  return AgentServer(std::move(place), words.folder, std::move(dial));
}

void define_mcp(Command sinew) {
  const auto words = std::make_shared<AgentWords>();
  Command command = sinew.add("mcp", "Serve an agent by the Model Context Protocol, on standard input and output",
                              "sinew mcp assets");
  command.option("FOLDER", words->folder, "The only folder that the agent can read and write");
  command.option("--scene", words->scene, "The scene in it to start with; the default is scene.tpscene")
      .value_name("FILE");
  command.option("--join", words->link, "Edit as a peer, at the link that `sinew edit` or `sinew serve` printed")
      .value_name("LINK");
  command.runs([words](const Context& context) -> Result<Report> {
    SINEW_TRY(AgentServer agent, make_agent(context.host, *words));
    for (std::string line; std::getline(std::cin, line);) {
      if (const std::string reply = agent.answer(line); !reply.empty()) std::cout << reply << '\n' << std::flush;
    }
    return Report();
  });
}

const Registration kMcp("mcp", define_mcp);

}  // namespace
}  // namespace sinew::cli
