#include "scene/desk/desk.h"

#include "scene/questions/inquiry.h"
#include "sinew/scene/hub.h"
#include "stagehand.h"

namespace sinew::test {
namespace {

using scenes::Desk;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

JsonValue json_of(const std::string& text) { return JsonValue::parse(quoted(text)); }

/// Does for a desk what a page does: it keeps the keepsake and the last pose of each object.
class Page {
 public:
  explicit Page(uint64_t most_history_bytes = Desk::kMostHistoryBytes)
      : desk(host_on(make_stocked_disk()), "page", most_history_bytes) {}

  JsonValue serve(const JsonValue& request) {
    JsonValue reply = desk.serve(request);
    if (reply.contains("keepsake")) {
      for (const char* table : {"edits", "files"}) {
        for (const auto& entry : reply["keepsake"][table].items()) {
          if (entry.value().is_null()) entry.value() = keepsake[table].at(entry.key());
        }
      }
      keepsake.update(reply["keepsake"]);
      news = reply["news"];
    }
    for (const JsonValue& message : reply["messages"]) outbox.push_back(message);
    return reply;
  }

  JsonValue call(const std::string& request) {
    const JsonValue reply = serve(json_of(request));
    EXPECT_FALSE(reply.contains("error")) << reply["error"];
    return reply.value("value", JsonValue());
  }

  void apply(const std::string& command) { call("{'call': 'apply', 'command': " + command + "}"); }

  JsonValue frame(double seconds = 0) {
    const JsonValue told = call(fmt::format("{{'call': 'frame', 'seconds': {}}}", seconds))["objects"];
    for (const auto& object : told.items()) figures[object.key()].update(object.value());
    return told;
  }

  /// Where the origin of a node is in the world, in a new frame.
  Vec3 place_of(const std::string& id, size_t node) {
    frame();
    return matrix_in(figures[id]["world"], 0).point(matrix_in(figures[id]["nodes"], node).translation);
  }

  void take_over(const Page& old, bool is_peer) {
    keepsake = old.keepsake;
    const JsonValue reply = serve({{"call", "begin"}, {"identity", "page"}, {"peer", is_peer}, {"keepsake", keepsake}});
    EXPECT_FALSE(reply.contains("error")) << reply["error"];
  }

  Desk desk;
  JsonValue keepsake = JsonValue::object();
  JsonValue news;
  JsonValue figures;
  std::vector<JsonValue> outbox;

 private:
  static Affine matrix_in(const JsonValue& array, size_t index) {
    std::array<float, 16> m{};
    std::memcpy(m.data(), &array.get_binary().at(index * sizeof m), sizeof m);
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
  }
};

constexpr size_t kTip = 2;
constexpr const char* kAddMill = "{'command': 'add_object', 'id': 'mill', 'model': 'mill.glb', 'position': [5, 0, 0]}";
constexpr const char* kSpinMill = R"({'command': 'animate_parts', 'object': 'mill', 'clip': 'Spin', 'loop': true,
    'tracks': [{'part': 'rotor', 'keys': [{'t': 0, 'rot': [0, 0, 0]}, {'t': 1, 'rot': [0, 0, 90]}, {'t': 2, 'rot': [0, 0, 0]}]}]})";

/// Each of these gives the mill's playing clip a new file.
std::string reach_to(int x) {
  return fmt::format(R"([{{'command': 'set_keys', 'object': 'mill', 'clip': 'Reach',
      'keys': [{{'node': 'tip', 't': 0, 'pos': [{0}, 0, 0]}}, {{'node': 'tip', 't': 1, 'pos': [{0}, 0, 0]}}]}},
      {{'command': 'play_clip', 'object': 'mill', 'clip': 'Reach'}}])",
                     x);
}

MATCHER_P3(LiesAt, x, y, z, "") {
  *result_listener << arg.x << ", " << arg.y << ", " << arg.z;
  return length(arg - Vec3(x, y, z)) < 2e-3f;
}

TEST(Desk, AFrameHasEveryNodeAndRepeatsNothingThatStandsStill) {
  Page page;
  page.apply(kAddMill);
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(6, 2, 0));
  const JsonValue still = page.frame(0.5)["mill"];
  EXPECT_EQ(still["moved"], false);
  EXPECT_FALSE(still.contains("nodes"));

  page.apply(kSpinMill);
  const JsonValue moving = page.frame(1)["mill"];
  EXPECT_EQ(moving["moved"], true);
  EXPECT_NEAR(moving["time"].get<double>(), 1, 1e-3);
  EXPECT_EQ(moving["model"], page.keepsake["document"]["objects"]["mill"]["model"]);
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(5, 3, 0));
}

TEST(Desk, APreviewIsSeenAndLeavesNoTrace) {
  Page page;
  page.apply(kAddMill);
  const JsonValue before = page.keepsake;
  const JsonValue saved = page.call("{'call': 'save'}");
  page.call("{'call': 'preview', 'command': " + reach_to(2) + "}");
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(7, 2, 0));
  page.call("{'call': 'preview', 'command': {'command': 'replace_model', 'object': 'mill', 'model': 'builtin:brute'}}");
  page.frame();
  EXPECT_NE(page.figures["mill"]["model"], before["document"]["objects"]["mill"]["model"]);
  page.call("{'call': 'preview', 'command': {'command': 'set_object', 'object': 'mill', 'position': [0, 0, 1]}}");
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(1, 2, 1));
  EXPECT_EQ(page.call("{'call': 'save'}"), saved);
  EXPECT_EQ(page.keepsake, before);

  page.apply("{'command': 'set_scene', 'name': 'Windy'}");
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(6, 2, 0));
  EXPECT_EQ(page.news["undo"], 2);
  EXPECT_EQ(page.keepsake["files"].size(), 1U);
}

TEST(Desk, AHeldPoseStandsStillCarriesWhatIsAttachedAndFollowsEdits) {
  Page page;
  page.apply(kAddMill);
  page.apply(kSpinMill);
  page.apply(R"([{'command': 'add_object', 'id': 'flag', 'model': 'mill.glb'},
                 {'command': 'attach', 'object': 'flag', 'to': 'mill', 'socket': 'tip'}])");
  page.call("{'call': 'hold', 'object': 'mill', 'hold': {'clip': 'Spin', 'time': 1}}");
  page.frame(0.3);
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(5, 3, 0));
  EXPECT_THAT(page.place_of("flag", 0), LiesAt(5, 3, 0));
  EXPECT_EQ(page.frame(0.2)["mill"]["moved"], false);

  page.apply(
      "{'command': 'set_keys', 'object': 'mill', 'clip': 'Spin', 'keys': [{'node': 'rotor', 't': 1, 'rot': [0, 0, "
      "-90]}]}");
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(5, 1, 0));

  const auto tip_with = [&](const std::string& turn) {
    page.call("{'call': 'hold', 'object': 'mill', 'hold': {'clip': 'Spin', 'time': 1, 'turns': [" + turn + "]}}");
    return page.place_of("mill", kTip);
  };
  EXPECT_THAT(tip_with("{'node': 'rotor', 'rotation': [0, 0, -90]}"), LiesAt(4, 2, 0));
  EXPECT_THAT(tip_with("{'node': 1, 'rotation': [0, 0, 90], 'translation': [0, 0, 0], 'replace': true}"),
              LiesAt(5, 1, 0));
  page.call("{'call': 'hold', 'object': 'mill', 'hold': {}}");
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(6, 2, 0));

  page.call("{'call': 'hold', 'object': 'mill'}");
  page.frame(0.1);
  EXPECT_EQ(page.frame(0.1)["mill"]["moved"], true);
}

TEST(Desk, WhatIsNotThereIsNamed) {
  Page page;
  page.apply(kAddMill);
  const auto cause_of = [&](const std::string& request) { return page.serve(json_of(request))["error"].dump(); };
  EXPECT_THAT(cause_of("{'call': 'hold', 'object': 'mill', 'hold': {'clip': 'Whirl'}}"), HasSubstr("Whirl"));
  EXPECT_THAT(cause_of("{'call': 'hold', 'object': 'mill', 'hold': {'turns': [{'node': 3}]}}"), HasSubstr("no node 3"));
  EXPECT_THAT(cause_of("{'call': 'ask', 'question': {'question': 'why'}}"), HasSubstr("not_found"));
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(6, 2, 0));
}

TEST(Desk, AnEditThatIsCancelledAtTheLastMomentIsNotMade) {
  Page page;
  const Result<Report> report =
      page.desk.apply(json_of(kAddMill), [](uint64_t, uint64_t, std::string_view) { return false; });
  ASSERT_FALSE(report);
  EXPECT_EQ(report.error().code, ErrorCode::kCancelled);
  EXPECT_TRUE(page.frame().empty());
  EXPECT_EQ(page.news["undo"], 0);
  EXPECT_TRUE(page.keepsake["files"].empty());
}

TEST(Desk, AKeepsakeBringsBackTheSceneWithItsHistory) {
  Page first;
  first.apply(kAddMill);
  first.apply(reach_to(2));
  first.apply("{'command': 'set_object', 'object': 'mill', 'position': [0, 0, 0]}");
  first.apply("{'command': 'undo'}");

  Page second;
  second.take_over(first, false);
  EXPECT_EQ(second.call("{'call': 'save'}"), first.call("{'call': 'save'}"));
  second.apply("{'command': 'redo'}");
  EXPECT_THAT(second.place_of("mill", kTip), LiesAt(2, 2, 0));
  second.apply("{'command': 'undo'}");
  second.apply("{'command': 'undo'}");
  EXPECT_THAT(second.place_of("mill", kTip), LiesAt(6, 2, 0));
}

TEST(Desk, TheOldestStepsGoWhenTheirFilesAreTooMany) {
  Page page(1);
  page.apply(kAddMill);
  for (int x = 2; x <= 5; ++x) page.apply(reach_to(x));
  EXPECT_EQ(page.news["undo"], 1);
  EXPECT_EQ(page.keepsake["files"].size(), 3U);
  page.apply("{'command': 'undo'}");
  EXPECT_THAT(page.place_of("mill", kTip), LiesAt(9, 2, 0));
}

/// Passes messages both ways until there are none. With `is_deaf`, the hub's do not arrive.
void talk(Page& page, Hub& hub, uint64_t connection, bool is_deaf = false) {
  page.call("{'call': 'pace', 'seconds': 1}");
  while (!page.outbox.empty()) {
    for (const JsonValue& message : std::exchange(page.outbox, {}))
      hub.receive(connection, message.is_string() ? message.get<std::string>() : as_text(message.get_binary()));
    for (const Delivery& delivery : hub.take_deliveries()) {
      if (!is_deaf && delivery.connection == connection)
        page.serve({{"call", "receive"}, {"message", scenes::typed_array(as_bytes(*delivery.message))}});
    }
  }
}

TEST(Desk, APeersUnconfirmedEditsOutliveItAndAreMadeOnce) {
  const auto disk = make_stocked_disk();
  Warnings warnings;
  Hub hub = must(Hub::open(host_on(disk), disk, "shared.tpscene", warnings));
  Page first;
  first.call("{'call': 'begin', 'identity': 'page', 'peer': true}");
  hub.connect(1);
  first.call("{'call': 'connected'}");
  talk(first, hub, 1);
  first.apply("{'command': 'add_object', 'id': 'heard'}");
  talk(first, hub, 1, true);
  first.call("{'call': 'disconnected'}");
  first.apply(kAddMill);
  ASSERT_EQ(first.news["unconfirmed"], 2);

  Page second;
  second.take_over(first, true);
  hub.connect(2);
  second.call("{'call': 'connected'}");
  talk(second, hub, 2);
  EXPECT_EQ(second.news["unconfirmed"], 0);
  EXPECT_EQ(second.news["undo"], 2);
  must(hub.save());
  const Scene saved =
      must(Scene::from_bytes(host_on(disk), "reader", SharedBytes(disk->files.at("shared.tpscene")), ""));
  EXPECT_THAT(scenes::keys_of(document_of(saved)["objects"]), ElementsAre("heard", "mill"));

  // With a hub, a new scene is an edit like any other.
  second.call("{'call': 'open'}");
  talk(second, hub, 2);
  EXPECT_TRUE(second.frame().empty());
  second.apply("{'command': 'undo'}");
  talk(second, hub, 2);
  EXPECT_THAT(second.place_of("mill", kTip), LiesAt(6, 2, 0));
}

}  // namespace
}  // namespace sinew::test
