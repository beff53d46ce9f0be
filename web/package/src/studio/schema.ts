// Made from schemas/scene.schema.json by write_schema_types.mjs. Run that in place of editing this.

/** Metres as x, y, z */
export type Point = readonly number[];

/** Degrees about x, y and z, or a quaternion as x, y, z, w */
export type Rotation = readonly number[];

/** A factor, or one for each axis */
export type Scale = number | readonly number[];

/** How far a clip is adapted to the body. The default is full */
export type Fit = 'plain' | 'feet' | 'full';

export type KeyTimes = readonly {
  /** A node or a humanoid bone */
  node: string;
  times: readonly number[];
}[];

/** The height of the floor in the clip's file, in metres. A .tpanim has the floor that was found at 0 */
export type ClipFloor = number;

/** When each part rests on the ground, in place of the contacts that are found. Empty for never */
export type Contacts = readonly {
  part:
    | 'leftFoot'
    | 'rightFoot'
    | 'leftHeel'
    | 'leftToe'
    | 'rightHeel'
    | 'rightToe'
    | 'leftHand'
    | 'rightHand'
    | 'leftKnee'
    | 'rightKnee'
    | 'hips'
    | 'chest';
  /** Seconds */
  start: number;
  /** Seconds */
  end: number;
}[];

export type Corrections = {
  floor?: number;
  arm_spacing?: number;
  reference?: 'node' | 'bind' | 'first-frame' | 'motion';
  reference_model?: string;
};

export type StoredSettings = {
  name?: string;
  gravity?: number;
  ground?: number;
};

export type StoredFile = {
  name: string;
  kind: 'model' | 'clip';
  size: number;
  map?: Record<string, string>;
  corrections?: Corrections;
  /** What was amiss when the model was imported, such as a missing texture */
  warnings?: readonly {
    cause?: string;
    remedy?: string;
  }[];
};

export type GraphPath = readonly (string | number)[];

export type StoredClip = {
  file?: string;
  /** The name of one of the model's own clips, in place of a file */
  own?: string;
  loop?: boolean;
  speed?: number;
  /** Whether the clip carries the object */
  motion?: 'moving' | 'inplace';
  fit?: Fit;
  floor?: ClipFloor;
  contacts?: Contacts;
  /** As a pose file has it. Each part stands in for that of the object's */
  posing?: object;
  /** The object, and the clip of its model, from which the file is made anew when that object's map changes */
  source?: {
    object: string;
    own: string;
  };
};

export type StoredObject = {
  name: string;
  position?: Point;
  /** A quaternion */
  rotation?: readonly number[];
  scale?: readonly number[];
  falls?: boolean;
  model?: string;
  clips?: Record<string, StoredClip>;
  playing?: string;
  /** Fixes: a node's name for a humanoid bone */
  map?: Record<string, string>;
  corrections?: Corrections;
  /** As graph.schema.json has it */
  graph?: object;
  /** Where an editor draws the graph's nodes: by layer, by sub-machine (empty for none) and by name */
  graph_layout?: Record<string, Record<string, Record<string, readonly number[]>>>;
  /** As a pose file has it */
  posing?: object;
  expressions?: Record<string, number>;
  socket?: {
    object: string;
    node: string;
  };
  provenance?: readonly object[];
};

export type StoredNode = {
  /** start, timer, key, number, play_animation, blend_by_speed, set_parameter, on_state, set_expression, attach_to_socket, possess, wander */
  type: string;
  /** For each input, the [node, output] pairs that feed it */
  wires?: Record<string, readonly (readonly string[])[]>;
  /** The object that it acts on or watches */
  object?: string;
  /** play_animation */
  clip?: string;
  /** play_animation, blend_by_speed: seconds */
  crossfade?: number;
  /** blend_by_speed: a clip */
  idle?: string;
  /** blend_by_speed: a clip */
  walk?: string;
  /** blend_by_speed: a clip */
  run?: string;
  /** set_parameter */
  parameter?: string;
  /** number, set_parameter */
  value?: number;
  /** on_state */
  state?: string;
  /** set_expression */
  expression?: string;
  /** set_expression */
  weight?: number;
  /** attach_to_socket: the object that holds it */
  to?: string;
  /** attach_to_socket: a node or a humanoid bone */
  socket?: string;
  /** possess, wander: m/s */
  walk_speed?: number;
  /** possess: m/s */
  run_speed?: number;
  /** possess: metres */
  jump_height?: number;
  /** wander: metres */
  radius?: number;
  /** timer: its length. wander: the pause */
  seconds?: number;
  /** timer */
  repeat?: boolean;
  /** key: such as KeyE or Space */
  key?: string;
  /** Where an editor draws it */
  at?: readonly number[];
};

export type Steps = readonly {
  /** From the document's root */
  path: readonly string[];
  /** What must be there. Absent for nothing */
  from?: unknown;
  /** Absent to remove */
  to?: unknown;
  /** Overwrites whatever is there */
  blind?: boolean;
}[];

export type StoredDocument = {
  format: 'tpscene';
  version: number;
  settings?: StoredSettings;
  /** By SHA-256 */
  files?: Record<string, StoredFile>;
  /** By id */
  objects?: Record<string, StoredObject>;
  /** By id */
  nodes?: Record<string, StoredNode>;
};

export interface Commands {
  /** Take back your last edit */
  undo: {
    command: 'undo';
  };
  /** Make the last undone edit again */
  redo: {
    command: 'redo';
  };
  /** Run several commands as one undo step. If one fails, nothing changes */
  batch: {
    command: 'batch';
    commands: readonly object[];
  };
  /** Set values of the document directly. Every other command comes down to this */
  patch: {
    command: 'patch';
    steps: Steps;
  };
  /** Set the scene's name, gravity or ground */
  set_scene: {
    command: 'set_scene';
    name?: string;
    /** m/s² */
    gravity?: number;
    /** Its height in metres */
    ground?: number;
  };
  /** Add a file to the library. One with animations and no mesh gives a .tpanim for each */
  import: {
    command: 'import';
    /** A path, builtin:NAME or pack:PACK/NAME */
    file: string;
    /** For a file that states none, such as CC-BY-4.0 */
    licence?: string;
    /** Take just these animations, even from a file with a mesh */
    clips?: readonly string[];
    /** Keep the animations' tracks of bones that are not humanoid */
    keep_skeleton?: boolean;
    /** Fixes to the file's humanoid map, as for set_map */
    bones?: Record<string, string>;
    /** The file's reference pose: node, bind, first-frame, motion, or the path of a model that stands in it */
    reference?: string;
    /** The height of the floor in the file, in metres */
    floor?: number;
  };
  /** Take a file that nothing uses out of the library */
  remove_file: {
    command: 'remove_file';
    /** Its name or hash */
    file: string;
  };
  /** Import files and put them to use. Models stand in a row, and clips go to those of them that they suit */
  add_files: {
    command: 'add_files';
    /** Paths, builtin:NAME, pack:PACK/NAME, or hashes of the library's files */
    files: readonly string[];
    position?: Point;
    /** Who gets the clips if no model is among the files */
    objects?: readonly string[];
  };
  /** Place a model in the scene, or with no model an empty object */
  add_object: {
    command: 'add_object';
    model?: string;
    /** For a file that states none, such as CC-BY-4.0 */
    licence?: string;
    name?: string;
    id?: string;
    position?: Point;
    rotation?: Rotation;
    scale?: Scale;
    /** Gravity pulls it to the ground while the scene runs */
    falls?: boolean;
  };
  /** Rename, move, turn or scale an object */
  set_object: {
    command: 'set_object';
    object: string;
    name?: string;
    position?: Point;
    rotation?: Rotation;
    scale?: Scale;
    /** Gravity pulls it to the ground while the scene runs */
    falls?: boolean;
  };
  /** Copy an object with its clips and settings. With no position, the copy stands beside it, clear of others */
  duplicate_object: {
    command: 'duplicate_object';
    object: string;
    name?: string;
    id?: string;
    position?: Point;
    rotation?: Rotation;
    scale?: Scale;
    /** Gravity pulls it to the ground while the scene runs */
    falls?: boolean;
  };
  /** Remove an object, and the flow nodes that act on it */
  remove_object: {
    command: 'remove_object';
    object: string;
  };
  /** Make an object follow a node of another, as a sword follows a hand */
  attach: {
    command: 'attach';
    object: string;
    to: string;
    /** A node's name, or a humanoid bone such as leftHand */
    socket: string;
    /** From the socket */
    position?: Point;
    rotation?: Rotation;
  };
  /** Let an attached object go where it is */
  detach: {
    command: 'detach';
    object: string;
  };
  /** Fix a character's humanoid map */
  set_map: {
    command: 'set_map';
    object: string;
    /** A node's name for each humanoid bone, or "" for none */
    bones: Record<string, string>;
  };
  /** Go back to the detected humanoid map */
  reset_map: {
    command: 'reset_map';
    object: string;
  };
  /** Replace the corrections with which clips are fitted to a character */
  set_corrections: {
    command: 'set_corrections';
    object: string;
    /** Its height in the model */
    floor?: number;
    /** Degrees */
    arm_spacing?: number;
    reference?: 'node' | 'bind' | 'first-frame' | 'motion';
    /** In place of a reference: a file with the same skeleton that stands in the pose */
    reference_model?: string;
  };
  /** Give a clip to one or more characters, and play it. Their model files stay as they are */
  apply_clip: {
    command: 'apply_clip';
    objects: readonly string[];
    file?: string;
    /** In place of a file: an object that has the clip */
    from?: string;
    /** Which clip, where there are several */
    clip?: string;
    name?: string;
    fit?: Fit;
    loop?: boolean;
    floor?: ClipFloor;
    contacts?: Contacts;
    /** For a file that states none, such as CC-BY-4.0 */
    licence?: string;
    /** It takes the place of a clip that has its name */
    replace?: boolean;
    /** The default is true */
    play?: boolean;
  };
  /** Change one character's settings for a clip */
  set_clip: {
    command: 'set_clip';
    object: string;
    clip: string;
    name?: string;
    loop?: boolean;
    speed?: number;
    /** Whether the clip carries the object */
    motion?: 'moving' | 'inplace';
    fit?: Fit;
    /** null finds it again */
    floor?: null | ClipFloor;
    /** null finds them again */
    contacts?: null | Contacts;
  };
  /** Take a clip off a character. Its file stays in the library */
  remove_clip: {
    command: 'remove_clip';
    object: string;
    clip: string;
  };
  /** Play one of a character's clips; or with none, its graph or rest pose */
  play_clip: {
    command: 'play_clip';
    object: string;
    clip?: string;
  };
  /** Turn a model's own clips into .tpanim files of the library */
  extract_clips: {
    command: 'extract_clips';
    object: string;
    /** The default is all */
    clips?: readonly string[];
    /** Also play the files in place of the model's clips, under the same names */
    use_files?: boolean;
    /** Keep the tracks of bones that are not humanoid */
    keep_skeleton?: boolean;
  };
  /** Make new clip files from a character's clips, and give them to it. The originals stay */
  clip_tool: {
    command: 'clip_tool';
    object: string;
    tool:
      | 'loop'
      | 'trim'
      | 'split'
      | 'join'
      | 'inplace'
      | 'moving'
      | 'root'
      | 'mirror'
      | 'speed'
      | 'resample'
      | 'additive'
      | 'reduce';
    /** One; or for join, several in order */
    clips: readonly string[];
    /** One for each new clip */
    names?: readonly string[];
    /** loop: cut out the best cycle first */
    find?: boolean;
    /** loop: the shortest cycle to find, in seconds */
    shortest?: number;
    /** loop: the longest */
    longest?: number;
    /** loop: seconds */
    blend?: number;
    /** trim: seconds */
    start?: number;
    /** trim: seconds */
    end?: number;
    /** split: the cuts. additive: the reference moment */
    at?: readonly number[];
    /** trim, split */
    recentre?: boolean;
    /** join: seconds */
    crossfade?: number;
    /** join */
    keep_heading?: boolean;
    /** inplace: remove changes of heading too */
    remove_turn?: boolean;
    /** root: leave the heading on the body */
    no_turn?: boolean;
    /** moving, speed: m/s */
    ground_speed?: number;
    /** moving: degrees to the left */
    direction?: number;
    /** speed */
    factor?: number;
    /** speed: seconds */
    duration?: number;
    /** resample */
    fps?: number;
    /** reduce: millimetres */
    error?: number;
    /** additive: the clip with the pose. The default is the clip itself */
    reference?: string;
    /** The node that carries a creature, if another is found */
    body?: string;
    /** Keep the tracks of bones that are not humanoid. The default is true for a model's own clips */
    keep_skeleton?: boolean;
  };
  /** Animate a model's named parts, such as a rotor or a door: one clip, saved as a .tpanim, one undo step */
  animate_parts: {
    command: 'animate_parts';
    object: string;
    clip?: string;
    loop?: boolean;
    /** Offsets from each part's rest pose (the default), or local values */
    mode?: 'relative' | 'absolute';
    /** false assigns the clip without playing it */
    play?: boolean;
    tracks: readonly {
      /** A node's name */
      part: string;
      keys: readonly {
        /** Seconds */
        t: number;
        pos?: Point;
        rot?: Rotation;
        scale?: Scale;
      }[];
    }[];
  };
  /** Key nodes in a clip, which is made if it is new. Values are relative to the parent. A key with no value holds what the clip has there */
  set_keys: {
    command: 'set_keys';
    object: string;
    clip: string;
    /** A clip for a new one to start as a copy of */
    from?: string;
    keys: readonly {
      /** A node's name, or a humanoid bone such as leftHand */
      node: string;
      /** Seconds */
      t: number;
      pos?: Point;
      rot?: Rotation;
      scale?: Scale;
    }[];
  };
  /** Move a key in time */
  move_key: {
    command: 'move_key';
    object: string;
    clip: string;
    /** A node or a humanoid bone */
    node: string;
    /** The default is rot */
    property?: 'pos' | 'rot' | 'scale';
    /** Seconds */
    t: number;
    /** Seconds */
    to: number;
  };
  /** Delete a key */
  delete_key: {
    command: 'delete_key';
    object: string;
    clip: string;
    /** A node or a humanoid bone */
    node: string;
    /** The default is rot */
    property?: 'pos' | 'rot' | 'scale';
    /** Seconds */
    t: number;
  };
  /** Move many keys in time, in every property that has them */
  move_keys: {
    command: 'move_keys';
    object: string;
    clip: string;
    keys: KeyTimes;
    /** Seconds */
    by: number;
  };
  /** Delete many keys, in every property that has them */
  delete_keys: {
    command: 'delete_keys';
    object: string;
    clip: string;
    keys: KeyTimes;
  };
  /** Set a character's animation graph and play it; or with none, remove it. Its faults are warnings */
  set_graph: {
    command: 'set_graph';
    object: string;
    /** As schemas/graph.schema.json has it */
    graph?: object;
    /** In place of a graph: a graph file, a Unity controller, or a model that has a graph */
    file?: string;
    /** For a controller: the folder whose .meta files name its clips */
    project?: string;
    /** For a controller: a JSON file that names its clips by GUID */
    map?: string;
  };
  /** Run a character's graph on a timeline of inputs, and give it the run as a clip */
  bake_graph: {
    command: 'bake_graph';
    object: string;
    /** As a timeline of docs/graphs.md */
    timeline?: object;
    /** Seconds. The default is the timeline's, or 2 s past its last input */
    duration?: number;
    fps?: number;
    name?: string;
    /** Leave the object's travel out of the clip */
    in_place?: boolean;
  };
  /** Give a character the Locomotion preset: it idles, walks, runs, jumps and falls as it moves */
  locomotion: {
    command: 'locomotion';
    object: string;
    /** The default is true */
    from_motion?: boolean;
    /** The default is true */
    strafe?: boolean;
  };
  /** Add, change, remove or move one part of a character's graph. What names a part follows its renaming or removal */
  edit_graph: {
    command: 'edit_graph';
    object: string;
    action: 'add' | 'set' | 'remove' | 'move' | 'place';
    /** Lists of the graph file and their items in turn, by name or by number from 0: layers, 0, states, Jump. For add it may end at a list */
    path?: GraphPath;
    /** add: the new part. set: the members to change, with null for the default. place: [x, y] by name, for an editor */
    value?: object;
    /** move: the list or the place in one that it goes to, counted without it */
    to?: GraphPath;
    /** add: where an editor draws the state or the machine */
    at?: readonly number[];
  };
  /** Key a target for each limb and for the look, where the clip has them */
  set_up_ik: {
    command: 'set_up_ik';
    object: string;
    clip?: string;
    /** Seconds */
    t?: number;
  };
  /** Key the target of a limb or of the look. The character stands on the origin and faces +Z */
  set_ik: {
    command: 'set_ik';
    object: string;
    clip?: string;
    target: 'leftHand' | 'rightHand' | 'leftFoot' | 'rightFoot' | 'look';
    /** Seconds */
    t?: number;
    pos?: Point;
    rot?: Rotation;
    pole?: Point;
    soft?: number;
    weight?: number;
    /** Delete the key */
    remove?: boolean;
  };
  /** Set the weight of every key of one IK target, or of all */
  set_ik_weight: {
    command: 'set_ik_weight';
    object: string;
    clip?: string;
    target?: 'leftHand' | 'rightHand' | 'leftFoot' | 'rightFoot' | 'look';
    weight: number;
  };
  /** Key a hand pose */
  set_hand: {
    command: 'set_hand';
    object: string;
    side: 'left' | 'right';
    /** Seconds */
    t?: number;
    shape?: 'open' | 'relaxed' | 'fist' | 'grip' | 'trigger' | 'point' | 'pinch' | 'thumbs-up';
    thumb?: number;
    index?: number;
    middle?: number;
    ring?: number;
    little?: number;
    spread?: number;
    pinch?: number;
    weight?: number;
    /** Delete the key */
    remove?: boolean;
  };
  /** Replace all the IK, chains and hand poses that act on a clip; or with none, remove them */
  set_posing: {
    command: 'set_posing';
    object: string;
    clip?: string;
    /** As a pose file of docs/posing.md */
    posing?: object;
  };
  /** Set the weight of a VRM expression */
  set_expression: {
    command: 'set_expression';
    object: string;
    expression: string;
    weight?: number;
  };
  /** Write a hand's pose into a clip as keys, and turn the pose's weight to 0 */
  key_fingers: {
    command: 'key_fingers';
    object: string;
    clip: string;
    side: 'left' | 'right';
    /** Seconds */
    t?: number;
  };
  /** Make a clip of plain keys from a clip with its IK, hands and springs, and play it. The original keeps its IK */
  bake: {
    command: 'bake';
    object: string;
    /** The default is the one that plays */
    clip?: string;
    name?: string;
    fps?: number;
    /** The default is true */
    springs?: boolean;
    /** Seconds that springs run before the first frame. The default is 2 */
    warm_up?: number;
    /** Start from the rest pose, and not from the clip that plays */
    rest?: boolean;
    /** A model to place the feet on */
    ground?: string;
  };
  /** Make branches of a model swing */
  add_spring: {
    command: 'add_spring';
    object: string;
    roots: readonly string[];
    colliders?: readonly string[];
    /** A node's name, or a humanoid bone such as leftHand */
    center?: string;
    stiffness?: number;
    drag?: number;
    gravity?: number;
    radius?: number;
  };
  /** Rename a bone */
  rename_bone: {
    command: 'rename_bone';
    object: string;
    /** A node's name, or a humanoid bone such as leftHand */
    bone: string;
    name: string;
  };
  /** Move a bone's rest position, to a point or by an offset */
  move_bone: {
    command: 'move_bone';
    object: string;
    /** A node's name, or a humanoid bone such as leftHand */
    bone: string;
    to?: Point;
    by?: Point;
  };
  /** Add a bone, at a point or by an offset from its parent */
  add_bone: {
    command: 'add_bone';
    object: string;
    /** A node's name, or a humanoid bone such as leftHand */
    parent: string;
    name: string;
    at?: Point;
    by?: Point;
  };
  /** Delete bones. Children and weights go to the parent */
  delete_bones: {
    command: 'delete_bones';
    object: string;
    bones: readonly string[];
  };
  /** Mirror one side's bones onto the other */
  mirror_bones: {
    command: 'mirror_bones';
    object: string;
    from?: 'left' | 'right';
  };
  /** Weight every mesh anew */
  auto_weights: {
    command: 'auto_weights';
    object: string;
  };
  /** Blur the weights along the surface */
  smooth_weights: {
    command: 'smooth_weights';
    object: string;
    passes?: number;
    strength?: number;
  };
  /** Keep the four largest weights of each vertex */
  normalise_weights: {
    command: 'normalise_weights';
    object: string;
  };
  /** Mirror one side's weights onto the other */
  mirror_weights: {
    command: 'mirror_weights';
    object: string;
    from?: 'left' | 'right';
  };
  /** Take the weights of another model, or of the model's other meshes */
  copy_weights: {
    command: 'copy_weights';
    object: string;
    donor?: string;
    meshes?: readonly string[];
  };
  /** One brush stroke on a bone's weights */
  paint_weights: {
    command: 'paint_weights';
    object: string;
    /** A node's name, or a humanoid bone such as leftHand */
    bone: string;
    /** On the model at rest */
    points: readonly Point[];
    radius?: number;
    strength?: number;
    erase?: boolean;
  };
  /** Fit a skeleton into a bare mesh */
  auto_rig: {
    command: 'auto_rig';
    object: string;
    /** Hints, by humanoid bone */
    joints?: Record<string, Point>;
    /** Such as +z */
    facing?: string;
    /** The default is true */
    fingers?: boolean;
    /** Throw away the bones that there are */
    replace?: boolean;
  };
  /** Make the T-pose a humanoid's rest pose */
  make_tpose: {
    command: 'make_tpose';
    object: string;
  };
  /** Make a humanoid a VRM 1.0 */
  make_vrm: {
    command: 'make_vrm';
    object: string;
    name?: string;
    authors?: readonly string[];
    licence?: string;
    /** Scale it to stand this many metres tall */
    height?: number;
  };
  /** Reduce a model's triangles */
  simplify: {
    command: 'simplify';
    object: string;
    triangles?: number;
  };
  /** Swap a character's model, and keep the clips whose bones still exist */
  replace_model: {
    command: 'replace_model';
    object: string;
    model: string;
  };
  /** Add a flow node. An action with no pulse wired acts when the scene starts */
  add_node: {
    command: 'add_node';
    type:
      | 'start'
      | 'timer'
      | 'key'
      | 'number'
      | 'play_animation'
      | 'blend_by_speed'
      | 'set_parameter'
      | 'on_state'
      | 'set_expression'
      | 'attach_to_socket'
      | 'possess'
      | 'wander';
    id?: string;
    /** The object that it acts on or watches */
    object?: string;
    /** play_animation */
    clip?: string;
    /** play_animation, blend_by_speed: seconds */
    crossfade?: number;
    /** blend_by_speed: a clip */
    idle?: string;
    /** blend_by_speed: a clip */
    walk?: string;
    /** blend_by_speed: a clip */
    run?: string;
    /** set_parameter */
    parameter?: string;
    /** number, set_parameter */
    value?: number;
    /** on_state */
    state?: string;
    /** set_expression */
    expression?: string;
    /** set_expression */
    weight?: number;
    /** attach_to_socket: the object that holds it */
    to?: string;
    /** attach_to_socket: a node or a humanoid bone */
    socket?: string;
    /** possess, wander: m/s */
    walk_speed?: number;
    /** possess: m/s */
    run_speed?: number;
    /** possess: metres */
    jump_height?: number;
    /** wander: metres */
    radius?: number;
    /** timer: its length. wander: the pause */
    seconds?: number;
    /** timer */
    repeat?: boolean;
    /** key: such as KeyE or Space */
    key?: string;
    /** Where an editor draws it */
    at?: readonly number[];
  };
  /** Change a flow node's fields */
  set_node: {
    command: 'set_node';
    node: string;
    /** The object that it acts on or watches */
    object?: string;
    /** play_animation */
    clip?: string;
    /** play_animation, blend_by_speed: seconds */
    crossfade?: number;
    /** blend_by_speed: a clip */
    idle?: string;
    /** blend_by_speed: a clip */
    walk?: string;
    /** blend_by_speed: a clip */
    run?: string;
    /** set_parameter */
    parameter?: string;
    /** number, set_parameter */
    value?: number;
    /** on_state */
    state?: string;
    /** set_expression */
    expression?: string;
    /** set_expression */
    weight?: number;
    /** attach_to_socket: the object that holds it */
    to?: string;
    /** attach_to_socket: a node or a humanoid bone */
    socket?: string;
    /** possess, wander: m/s */
    walk_speed?: number;
    /** possess: m/s */
    run_speed?: number;
    /** possess: metres */
    jump_height?: number;
    /** wander: metres */
    radius?: number;
    /** timer: its length. wander: the pause */
    seconds?: number;
    /** timer */
    repeat?: boolean;
    /** key: such as KeyE or Space */
    key?: string;
    /** Where an editor draws it */
    at?: readonly number[];
  };
  /** Remove a flow node and its wires */
  remove_node: {
    command: 'remove_node';
    node: string;
  };
  /** Wire an output of one flow node to an input of another */
  connect: {
    command: 'connect';
    from: string;
    /** The default is pulse */
    output?: 'pulse' | 'released' | 'value';
    to: string;
    /** The default is value for a value, and else pulse */
    input?: 'pulse' | 'release' | 'value';
  };
  /** Remove a wire */
  disconnect: {
    command: 'disconnect';
    from: string;
    /** The default is pulse */
    output?: 'pulse' | 'released' | 'value';
    to: string;
    /** The default is value for a value, and else pulse */
    input?: 'pulse' | 'release' | 'value';
  };
}

export interface Inputs {
  /** Run the flow nodes and gravity, from the beginning */
  start: {
    input: 'start';
  };
  /** Put everything back */
  stop: {
    input: 'stop';
  };
  /** A key goes down or up */
  key: {
    input: 'key';
    key: string;
    /** The default is true */
    down?: boolean;
  };
  /** Steer a possessed object, or all of them */
  move: {
    input: 'move';
    object?: string;
    x?: number;
    z?: number;
    run?: boolean;
  };
  /** Make a possessed object jump, or all of them */
  jump: {
    input: 'jump';
    object?: string;
  };
  /** Set a parameter of a character's graph */
  parameter: {
    input: 'parameter';
    object: string;
    name: string;
    value: number;
  };
  /** Fire a trigger of a character's graph */
  trigger: {
    input: 'trigger';
    object: string;
    name: string;
  };
}
