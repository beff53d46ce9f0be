#include "humanoid/mapping/words.h"

#include <unordered_map>

#include "core/text.h"

namespace sinew::mapping {
namespace {

using Vocabulary = std::unordered_map<std::string_view, Word>;

// Takes the first off a list that is separated by spaces.
std::string_view take_spelling(std::string_view& spellings) {
  const std::string_view first = spellings.substr(0, spellings.find(' '));
  spellings.remove_prefix(std::min(first.size() + 1, spellings.size()));
  return first;
}

void add_words(Vocabulary& vocabulary, const Word& meaning, std::string_view spellings) {
  while (!spellings.empty()) {
    const std::string_view text = take_spelling(spellings);
    vocabulary.emplace(text, meaning).first->second.text = text;
  }
}

void add_parts(Vocabulary& vocabulary) {
  const auto add = [&](Part part, std::string_view spellings) {
    add_words(vocabulary, {.kind = WordKind::kPart, .part = part}, spellings);
  };
  add(Part::kHips, "hips hip pelvis cadera bassin becken");
  add(Part::kSpine, "spine abdomen ab waist torso body back belly stomach tummy lumbar trunk columna");
  add(Part::kChest, "chest thorax ribcage ribs shoulders pecho");
  add(Part::kNeck, "neck cuello cou hals");
  add(Part::kHead, "head skull cabeza tete kopf");
  add(Part::kEye, "eye eyeball ojo oeil auge");
  add(Part::kJaw, "jaw mandible");
  add(Part::kClavicle, "clavicle clav collar collarbone scapula clavicula");
  add(Part::kShoulder, "shoulder shldr hombro epaule schulter");
  add(Part::kArm, "arm brazo bras");
  add(Part::kUpperArm, "humerus bicep biceps oberarm");
  add(Part::kLowerArm, "elbow radius ulna antebrazo codo coude unterarm");
  add(Part::kWrist, "wrist");
  add(Part::kHand, "hand fist mano");
  add(Part::kPalm, "palm metacarpal carpal carpus meta mc cup");
  add(Part::kFinger, "finger fingers digit dedo doigt");
  add(Part::kHip, "buttock");
  add(Part::kLeg, "leg pierna jambe bein");
  add(Part::kUpperLeg, "thigh femur muslo cuisse oberschenkel");
  add(Part::kLowerLeg, "knee shin calf tibia shank crus rodilla genou unterschenkel");
  add(Part::kAnkle, "ankle heel");
  add(Part::kFoot, "foot feet pie pied fuss");
  add(Part::kToes, "toe toes ball");
  add(Part::kTail, "tail");
  add(Part::kOther,
      "hair ponytail pigtail twintail braid bang bangs skirt dress cloth cape cloak coat sleeve scarf ribbon belt "
      "rope strap bag backpack hat helmet hood armor armour pad breast bust boob pectoral butt glute wing feather "
      "fin horn ear antenna tentacle tongue teeth tooth lip lips mouth nose cheek chin brow lid lash forehead "
      "temple beard metatarsal metatarsals hoof camera light footsteps");
}

Vocabulary make_vocabulary() {
  Vocabulary vocabulary;
  add_parts(vocabulary);
  const auto finger = [&](Finger which, std::string_view spellings) {
    add_words(vocabulary, {.kind = WordKind::kFinger, .finger = which}, spellings);
  };
  finger(Finger::kThumb, "thumb pulgar pouce daumen");
  finger(Finger::kIndex, "index pointer");
  finger(Finger::kMiddle, "middle mid");
  finger(Finger::kRing, "ring");
  finger(Finger::kLittle, "little pinky pinkie");
  const auto duty = [&](Duty which, std::string_view spellings) {
    add_words(vocabulary, {.kind = WordKind::kDuty, .duty = which}, spellings);
  };
  duty(Duty::kTwist, "twist roll share corrective correction compensation helper hlp");
  duty(Duty::kControl,
       "ik fk ctrl ctl control controller target pole pv mch org vis wgt tweak effector spacer platform");
  duty(Duty::kEnd, "end tip nub top leaf site");
  duty(Duty::kSocket, "socket slot attach attachment weapon prop holder item grip sword shield gun collider anchor");
  add_words(vocabulary, {.kind = WordKind::kSide, .side = Side::kLeft}, "left lft lf lt izq gauche links");
  add_words(vocabulary, {.kind = WordKind::kSide, .side = Side::kRight}, "right rgt rt der droit droite rechts");
  add_words(vocabulary, {.kind = WordKind::kSideLetter, .side = Side::kLeft}, "l");
  add_words(vocabulary, {.kind = WordKind::kSideLetter, .side = Side::kRight}, "r");
  add_words(vocabulary, {.kind = WordKind::kUpper}, "upper up upr");
  add_words(vocabulary, {.kind = WordKind::kLower}, "lower low lo lwr down");
  add_words(vocabulary, {.kind = WordKind::kFore}, "fore");
  add_words(vocabulary, {.kind = WordKind::kBeast}, "front hind rear");
  add_words(vocabulary, {.kind = WordKind::kDeform}, "def deform");
  add_words(vocabulary, {.kind = WordKind::kFiller},
            "bone joint jnt jt bn bip biped bind skin rig mixamo base root in bend stretch face adj center centre "
            "proximal intermediate medial distal");
  return vocabulary;
}

const Word* look_up(std::string_view text) {
  static const Vocabulary vocabulary = make_vocabulary();
  const auto found = vocabulary.find(text);
  return found == vocabulary.end() ? nullptr : &found->second;
}

struct Term {
  std::string_view english;
  std::string_view spellings;
};

// Japanese, as MikuMikuDance rigs have it, and Chinese.
constexpr Term kEasternTerms[] = {{"left", "左"},
                                  {"right", "右"},
                                  {"hips", "下半身 腰 骨盆 骨盤"},
                                  {"spine", "上半身 背骨 脊椎 脊柱"},
                                  {"neck", "首 脖子 颈"},
                                  {"head", "頭 头"},
                                  {"eye", "目 眼"},
                                  {"jaw", "あご 顎 下巴"},
                                  {"clavicle", "鎖骨 锁骨"},
                                  {"shoulder", "肩"},
                                  {"arm", "腕 手臂"},
                                  {"upper arm", "上腕 上臂 大臂"},
                                  {"elbow", "ひじ 肘 前腕 前臂 小臂"},
                                  {"wrist", "手首 手腕"},
                                  {"hand", "手"},
                                  {"finger", "手指"},
                                  {"thumb", "親指 拇指"},
                                  {"index", "人差し指 人差指 人指 食指"},
                                  {"middle", "中指"},
                                  {"ring", "薬指 无名指"},
                                  {"little", "小指"},
                                  {"leg", "足"},
                                  {"thigh", "太もも 大腿"},
                                  {"knee", "ひざ 膝 すね 小腿"},
                                  {"ankle", "足首 脚踝 脚腕"},
                                  {"toes", "つま先 足先 脚趾 脚尖"},
                                  {"twist", "捩"},
                                  {"end", "先"},
                                  {"ik", "ＩＫ"},
                                  {"socket", "ダミー"},
                                  {"spacer", "腰キャンセル"},
                                  {"hair", "髪 头发"},
                                  {"skirt", "スカート 裙"},
                                  {"sleeve", "袖"},
                                  {"wing", "翼 羽 翅膀"},
                                  {"tail", "尻尾 しっぽ 尾巴"}};

// The longest term that `text` begins with, with that spelling alone. Empty if there is none.
Term eastern_term_at(std::string_view text) {
  Term longest;
  for (const Term& term : kEasternTerms) {
    for (std::string_view rest = term.spellings; !rest.empty();) {
      const std::string_view spelling = take_spelling(rest);
      if (spelling.size() > longest.spellings.size() && text.starts_with(spelling)) longest = {term.english, spelling};
    }
  }
  return longest;
}

// These scripts put no spaces between words.
std::string from_eastern(std::string_view name) {
  constexpr std::string_view kWideDigitStart = "\xEF\xBC";
  std::string english;
  while (!name.empty()) {
    if (const Term term = eastern_term_at(name); !term.english.empty()) {
      english.append(" ").append(term.english).append(" ");
      name.remove_prefix(term.spellings.size());
    } else if (name.starts_with(kWideDigitStart) && name.size() >= 3) {
      name.remove_prefix(3);
    } else {
      english += name.front();
      name.remove_prefix(1);
    }
  }
  return english;
}

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }
bool is_small(char c) { return (c >= 'a' && c <= 'z') || is_beyond_ascii(c); }

// Splits letters that are run together, as in "lupperarm". A lone letter may only be first or last.
bool split_known(std::string_view text, bool at_start, std::vector<Word>& words) {
  constexpr size_t kLongestWord = 13;
  if (text.empty()) return true;
  for (size_t size = std::min(text.size(), kLongestWord); size > 0; --size) {
    const Word* word = look_up(text.substr(0, size));
    if (word == nullptr || (size == 1 && !at_start && text.size() > 1)) continue;
    words.push_back(*word);
    if (split_known(text.substr(size), false, words)) return true;
    words.pop_back();
  }
  return false;
}

// Lone letters mark the middle, a variant or a kind of joint: "C", "f_index", "root.x".
Word unknown_word(std::string_view text) {
  return {.text = std::string(text), .kind = text.size() == 1 ? WordKind::kFiller : WordKind::kStrange};
}

// Splits what follows an unknown prefix, as in "mpelvis" or "herolefthand". A short rest may be
// chance, as the "arm" of "alarm" is.
bool split_after_prefix(std::string_view text, std::vector<Word>& words) {
  for (size_t size = 1; size + (size == 1 ? 4 : 7) <= text.size(); ++size) {
    words.push_back(unknown_word(text.substr(0, size)));
    if (split_known(text.substr(size), false, words)) return true;
    words.pop_back();
  }
  return false;
}

void add_token(std::string_view token, std::vector<Word>& words) {
  constexpr size_t kLongestRun = 32;
  const std::string text = to_lower(token);
  if (text.size() <= kLongestRun && (split_known(text, true, words) || split_after_prefix(text, words))) return;
  words.push_back(unknown_word(text));
}

}  // namespace

std::vector<Word> words_of(std::string_view name) {
  constexpr size_t kLongestName = 160;
  name = name.substr(name.find_last_of(":|") + 1).substr(0, kLongestName);
  std::string translated;
  if (std::ranges::any_of(name, is_beyond_ascii)) name = translated = from_eastern(name);

  std::vector<Word> words;
  // Exporters that need a joint to bridge a gap name it after the next one, behind two underscores.
  if (name.starts_with("__")) add_token("spacer", words);
  for (size_t start = 0; start < name.size();) {
    size_t end = start;
    while (end < name.size() && is_capital(name[end])) ++end;
    if (end - start > 1 && end < name.size() && is_small(name[end])) {
      --end;  // In "LHand", the last capital starts the next word.
    } else {
      while (end < name.size() && is_small(name[end])) ++end;
    }
    if (end > start) add_token(name.substr(start, end - start), words);
    start = std::max(end, start + 1);
  }
  return words;
}

}  // namespace sinew::mapping
