// Generated from /openapi.json by `make generated`. Change the Python, and not this file.

declare namespace Api {
  type Parameter = string | number | boolean | null;

  interface Reads {
    "/api/campaigns": { given: Record<string, never>; answer: OpenCampaigns };
    "asks": { given: { at?: Parameter; view?: Parameter }; answer: Asks };
    "audit/{id}": { given: { id: Parameter; at?: Parameter; view?: Parameter }; answer: PlayAudit | ImportAudit };
    "chapter-of": { given: { roll?: Parameter; event?: Parameter; at?: Parameter; view?: Parameter }; answer: ChapterPlace };
    "chapters/{number}": { given: { number: Parameter; after?: Parameter; at?: Parameter; view?: Parameter }; answer: ChapterStory };
    "characters": { given: { at?: Parameter; view?: Parameter }; answer: Characters };
    "characters/{name}": { given: { name: Parameter; at?: Parameter; view?: Parameter }; answer: CharacterDocument };
    "contents": { given: { before?: Parameter; limit?: Parameter; at?: Parameter; view?: Parameter }; answer: Contents };
    "fight": { given: { at?: Parameter; view?: Parameter }; answer: FightDocument };
    "fights": { given: { at?: Parameter; view?: Parameter }; answer: Fights };
    "fingerprint": { given: { at?: Parameter; view?: Parameter }; answer: Fingerprint };
    "fold": { given: { after: Parameter; upto: Parameter; at?: Parameter; view?: Parameter }; answer: Fold };
    "fortune": { given: { session?: Parameter; at?: Parameter; view?: Parameter }; answer: Fortune };
    "frame": { given: { cursor?: Parameter; step?: Parameter; at?: Parameter; view?: Parameter; session?: Parameter; character?: Parameter; skill?: Parameter; task?: Parameter; outcome?: Parameter; result?: Parameter; search?: Parameter; since?: Parameter; until?: Parameter }; answer: Frame };
    "game": { given: Record<string, never>; answer: GameDocument };
    "glance": { given: { kept?: Parameter; at?: Parameter; view?: Parameter }; answer: ScreenModel };
    "gms": { given: Record<string, never>; answer: Gms };
    "invitations": { given: Record<string, never>; answer: Arrivals };
    "log": { given: { limit?: Parameter; before?: Parameter; after?: Parameter; at?: Parameter; view?: Parameter; session?: Parameter; character?: Parameter; skill?: Parameter; task?: Parameter; outcome?: Parameter; result?: Parameter; search?: Parameter; since?: Parameter; until?: Parameter }; answer: LogPage };
    "luck": { given: { who?: Parameter; session?: Parameter; die?: Parameter; at?: Parameter; view?: Parameter }; answer: LuckDocument };
    "me": { given: Record<string, never>; answer: Me };
    "offer/{id}": { given: { id: Parameter; at?: Parameter; view?: Parameter }; answer: OfferedRoll };
    "party/{id}": { given: { id: Parameter; at?: Parameter; view?: Parameter }; answer: CharacterStory };
    "previously": { given: { session?: Parameter; at?: Parameter; view?: Parameter }; answer: Reel };
    "publication": { given: Record<string, never>; answer: Publication };
    "recorded": { given: { request_id?: Parameter }; answer: Recorded };
    "reel": { given: { cursor?: Parameter; at?: Parameter; view?: Parameter }; answer: Reel };
    "replay": { given: { session?: Parameter; from?: Parameter; limit?: Parameter; at?: Parameter; view?: Parameter }; answer: ReplayPage };
    "replay/summary": { given: { session?: Parameter; at?: Parameter; view?: Parameter }; answer: StateDocument };
    "rules": { given: { at?: Parameter; view?: Parameter }; answer: RulesDocument };
    "seats": { given: Record<string, never>; answer: Seats };
    "second-chances": { given: { at?: Parameter; view?: Parameter }; answer: SecondChances };
    "sessions": { given: { latest?: Parameter; at?: Parameter; view?: Parameter }; answer: Sessions };
    "sheets": { given: { who?: Parameter; at?: Parameter; view?: Parameter }; answer: Sheets };
    "state": { given: { locks?: Parameter; at?: Parameter; view?: Parameter }; answer: StateDocument };
    "story": { given: { session?: Parameter; at?: Parameter; view?: Parameter }; answer: Story };
    "suggestions": { given: { skill?: Parameter; task?: Parameter; at?: Parameter; view?: Parameter }; answer: Suggestions };
    "timeline": { given: { session?: Parameter; at?: Parameter; view?: Parameter }; answer: Timeline };
    "undo": { given: Record<string, never>; answer: UndoOffer };
    "verify": { given: { fingerprint?: Parameter; receipt?: Parameter; at?: Parameter; view?: Parameter }; answer: Verification };
    "vocabulary": { given: { at?: Parameter; view?: Parameter }; answer: Vocabulary };
    "/api/hosts": { given: Record<string, never>; answer: Hosts };
    "/healthz": { given: Record<string, never>; answer: Health };
  }

  interface Writes {
    "/api/campaigns": { given: NewCampaign; answer: RulesAnswer };
    "adjust": { given: Adjust; answer: RollAnswer };
    "allow": { given: Allow; answer: RollAnswer };
    "amend": { given: Amend; answer: RollAnswer };
    "amend-and-roll": { given: AmendAndRoll; answer: RollAnswer };
    "appeal": { given: RaiseAppeal; answer: RollAnswer };
    "ask-again": { given: AskAgain; answer: CharacterAnswer | CampaignAnswer };
    "ask-deal": { given: AskDeal; answer: CharacterAnswer | CampaignAnswer };
    "attack": { given: MakeAttack; answer: RollAnswer };
    "boost": { given: Boost; answer: RollAnswer };
    "call": { given: CallCheck; answer: RollAnswer };
    "change": { given: Change; answer: ChangeAnswer };
    "character add": { given: AddCharacter; answer: CharacterAnswer | CampaignAnswer };
    "character import": { given: ImportParty; answer: CharacterAnswer | CampaignAnswer };
    "character merge": { given: MergeCharacter; answer: CharacterAnswer | CampaignAnswer };
    "character party": { given: ChooseParty; answer: CharacterAnswer | CampaignAnswer };
    "character preview": { given: SetCharacter; answer: SheetPreview };
    "character recall": { given: RecallCharacter; answer: CharacterAnswer | CampaignAnswer };
    "character rename": { given: RenameCharacter; answer: CharacterAnswer | CampaignAnswer };
    "character retire": { given: RetireCharacter; answer: CharacterAnswer | CampaignAnswer };
    "character set": { given: SetCharacter; answer: CharacterAnswer | CampaignAnswer };
    "check": { given: MakeCheck; answer: RollAnswer };
    "collect": { given: Collect; answer: RollAnswer };
    "contest": { given: MakeContest; answer: RollAnswer };
    "damage": { given: RollDamage; answer: RollAnswer };
    "deal": { given: Deal; answer: RollAnswer };
    "delete": { given: Delete; answer: Deleted };
    "dice": { given: RollDice; answer: RollAnswer };
    "discord code": { given: unknown; answer: BindingCode };
    "dismiss": { given: Dismiss; answer: CharacterAnswer | CampaignAnswer };
    "effect add": { given: AddEffect; answer: CharacterAnswer | CampaignAnswer };
    "effect end": { given: EndEffect; answer: CharacterAnswer | CampaignAnswer };
    "erase": { given: Erase; answer: CampaignAnswer };
    "fight down": { given: MarkDown; answer: FightAnswer };
    "fight end": { given: EndFight; answer: FightAnswer };
    "fight next": { given: PassTurn; answer: FightAnswer };
    "fight up": { given: MarkUp; answer: FightAnswer };
    "gms": { given: unknown; answer: NewLink };
    "group": { given: MakeGroupCheck; answer: RollAnswer };
    "import": { given: unknown; answer: ImportReport };
    "initiative": { given: RollInitiative; answer: RollAnswer };
    "invitations": { given: NewInvitation; answer: InvitationLink };
    "newcomers {id}": { given: Admission; answer: LinkDocument };
    "note": { given: AddNote; answer: CampaignAnswer };
    "odds": { given: AskOdds; answer: OddsDocument };
    "party import": { given: unknown; answer: PartyImported | CharacterImported };
    "points grant": { given: GrantPoints; answer: CharacterAnswer | CampaignAnswer };
    "points remove": { given: RemovePoints; answer: CharacterAnswer | CampaignAnswer };
    "rebuild": { given: unknown; answer: Rebuilt };
    "reject": { given: Reject; answer: RollAnswer };
    "rename": { given: RenameCampaign; answer: CampaignAnswer };
    "reroll": { given: Reroll; answer: RollAnswer };
    "reveal": { given: Reveal; answer: RollAnswer };
    "roll": { given: RollCall; answer: RollAnswer };
    "rules load": { given: LoadRules; answer: RulesAnswer };
    "rules pair": { given: PairSkill; answer: RulesAnswer };
    "rules set": { given: SetRules; answer: RulesAnswer };
    "save": { given: MakeSave; answer: RollAnswer };
    "scene": { given: EnterScene; answer: CampaignAnswer };
    "seats": { given: NewSeat; answer: NewLink };
    "session end": { given: EndSession; answer: SessionAnswer };
    "session start": { given: StartSession; answer: SessionAnswer };
    "session summary": { given: WriteSummary; answer: CampaignAnswer };
    "session title": { given: TitleSession; answer: CampaignAnswer };
    "settle": { given: Settle; answer: RollAnswer };
    "star": { given: Star; answer: RollAnswer | CampaignAnswer };
    "team": { given: MakeTeamCheck; answer: RollAnswer };
    "try": { given: Try; answer: CharacterAnswer | CampaignAnswer };
    "undo": { given: Undo; answer: RollAnswer | CampaignAnswer };
    "uphold": { given: Uphold; answer: RollAnswer };
    "void": { given: Void; answer: RollAnswer };
    "/api/demo": { given: unknown; answer: Demo };
    "/api/import": { given: unknown; answer: ImportReport };
    "/api/invitation": { given: Look; answer: Welcome };
    "/api/invitation/claim": { given: Claim; answer: Welcome };
    "/api/invitation/propose": { given: Proposal; answer: Welcome };
    "/api/invitation/withdraw": { given: Look; answer: Welcome };
  }

  interface AddCharacter {
    name: string;
    ability?: Array<string>;
    skill?: Array<string>;
    level?: number | null;
    focus?: Array<string>;
    player?: string | null;
    npc?: boolean;
    met?: boolean;
    attack?: Array<string>;
    damage?: Array<string>;
    ac?: number | null;
    number?: Array<string>;
    count?: number | null;
  }

  interface AddEffect {
    who: string;
    name: string;
    on?: Array<string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    floor?: number | null;
    boost?: string | null;
    reroll?: string | null;
    once?: boolean;
    temporary?: boolean;
  }

  interface AddNote {
    text: string;
    check?: number | null;
    secret?: boolean;
    replace?: number | null;
    session?: number | null;
  }

  interface Adjust {
    id: number;
    advantage?: boolean;
    disadvantage?: boolean;
    mod?: Array<string>;
    with?: Array<string>;
    without?: Array<string>;
  }

  interface Admission {
    name?: string | null;
    existing?: boolean;
  }

  interface Allow {
    event: number;
    why?: string | null;
  }

  interface AllowedSave {
    who: Array<string>;
    what: string;
    dc: number;
    hide_dc: boolean;
  }

  interface Amend {
    id: number;
    why?: string | null;
    dc?: number | string | null;
    mod?: Array<string>;
    with?: Array<string>;
    replace_mods?: boolean;
    dice?: Array<number | string>;
    advantage?: boolean;
    disadvantage?: boolean;
    who?: string | null;
    what?: string | null;
    task?: string | null;
    target?: string | null;
    without?: Array<string>;
    each?: boolean;
    hide_dc?: boolean;
  }

  interface AmendAndRoll {
    amend: Amend;
    command: "call" | "check" | "contest" | "group" | "team";
    roll: Record<string, unknown>;
  }

  interface AppealDocument {
    event: number;
    by: string | null;
    why: string;
    advantage: boolean;
    disadvantage: boolean;
    mod: Array<string>;
    proposal: string | null;
    status: "open" | "rejected" | "upheld";
    ruling: string | null;
    ruling_event: number | null;
  }

  interface Arrivals {
    open_until: string | null;
    joined: Array<LinkDocument>;
    waiting: Array<NewcomerDocument>;
    free: Array<string>;
  }

  interface AskAgain {
    who: string;
    what: string;
    task?: string | null;
    how?: string | null;
  }

  interface AskDeal {
    id: number;
  }

  interface AskDocument {
    position: number;
    character: string;
    kind: "again" | "appeal" | "deal" | "try";
    task: string | null;
    how: string | null;
    check: number | null;
    what?: string;
    appeal?: AppealDocument;
  }

  interface AskOdds {
    who: string;
    what?: string;
    kind?: "attack" | "check" | "damage" | "initiative" | "save";
    attack?: number | null;
    advantage_for?: Array<string>;
    disadvantage_for?: Array<string>;
    points?: number | null;
    dc?: number | string | null;
    task?: string | null;
    how?: string | null;
    target?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    helper?: Array<string>;
    each?: boolean;
    override?: string | null;
    changed?: string | null;
    secret?: boolean;
    hide_dc?: boolean;
    show_dc?: boolean;
    npc?: boolean;
    also?: string | null;
    combine?: "advantage" | null;
    approach?: string | null;
    technical?: boolean;
    knowledge?: boolean;
    trained_only?: boolean;
    solo?: boolean;
    binary?: boolean;
    repeatable?: boolean;
    pressure?: boolean;
    risky?: boolean;
    take?: 10 | 20 | null;
    passive?: boolean;
    floor?: number | null;
    auto?: "failure" | "success" | null;
  }

  interface Asks {
    asks: Array<AskDocument>;
    position: number;
  }

  interface Assumption {
    what: string;
    rolls: number;
  }

  interface AuditFact {
    label: string;
    parts: Array<string | Instant | RollLink>;
    in_the_sum: boolean;
    folded: boolean;
  }

  interface AuditedLock {
    on: string;
    stands: boolean;
    released_by: string | null;
  }

  interface AuditedModifier {
    label: string;
    amount: string;
    source: string;
    counts: boolean;
  }

  interface AuditedNumber {
    name: string;
    value: number | null;
    source: string;
  }

  interface AuditedOdds {
    success: number;
    partial: number;
    failure: number;
    results: Record<string, number>;
    with_reroll: number | null;
  }

  interface Beat {
    position: number;
    seconds: number;
    shows: ShownSummary | ShownMoment | Words | StoryRoll | Fold | FightCard | null;
  }

  interface BindingCode {
    campaign: string;
    code: string;
    minutes: number;
  }

  interface Boost {
    id: number;
    mod?: string | null;
    heroic?: boolean;
    effect?: string | null;
    dice?: Array<number | string>;
    points?: number | null;
  }

  interface BoostAmount {
    points: number;
    label: string;
    throws: boolean;
    changes_the_result: boolean;
  }

  interface BoostOffer {
    label: string | null;
    several: string | null;
    amounts: Array<BoostAmount>;
  }

  interface BriefState {
    campaign: string;
    rulebook: string;
    position: number;
    session: number | null;
    sessions: number;
    scene: string | null;
    switches: Record<string, string>;
    characters: Record<string, CharacterDocument>;
    locks: Array<LockDocument>;
    calls: Array<CallDocument>;
    more_locks: boolean;
    point: PointsDocument;
  }

  interface CallCheck {
    who: string;
    what?: string;
    kind?: "attack" | "check" | "damage" | "initiative" | "save";
    attack?: number | null;
    advantage_for?: Array<string>;
    disadvantage_for?: Array<string>;
    dc?: number | string | null;
    task?: string | null;
    how?: string | null;
    target?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    helper?: Array<string>;
    each?: boolean;
    override?: string | null;
    changed?: string | null;
    secret?: boolean;
    hide_dc?: boolean;
    show_dc?: boolean;
    npc?: boolean;
    also?: string | null;
    combine?: "advantage" | null;
    approach?: string | null;
    technical?: boolean;
    knowledge?: boolean;
    trained_only?: boolean;
    solo?: boolean;
    binary?: boolean;
    repeatable?: boolean;
    pressure?: boolean;
    risky?: boolean;
    take?: 10 | 20 | null;
    passive?: boolean;
    floor?: number | null;
    auto?: "failure" | "success" | null;
  }

  interface CallDocument {
    id: number;
    check: number;
    kind: "attack" | "check" | "contest" | "damage" | "dice" | "group" | "initiative" | "save" | "team";
    character: string | null;
    what: string;
    task: string | null;
    dc: number | null;
  }

  interface Called {
    by: string;
    time: string | null;
    event: number;
  }

  interface CampaignAnswer {
    campaign: string;
    session: number | null;
    scene: string | null;
    characters: Record<string, CharacterDocument>;
    notices: Array<string>;
    steps: Array<Step>;
    position: number;
    told: Array<Told>;
  }

  interface CampaignLink {
    id: string;
    name: string;
  }

  interface Card {
    id: number;
    name: string;
    rolls: number;
    honours: Array<string>;
    figures: Array<Figure>;
    best: string | null;
    worst: string | null;
    luck: string | null;
    lines: Array<CardLine>;
  }

  interface CardLine {
    label: string;
    text: string;
  }

  interface Change {
    why: string;
    task?: Array<string>;
    all?: boolean;
    secret?: boolean;
    check?: Array<number>;
  }

  interface ChangeAnswer {
    campaign: string;
    session: number | null;
    scene: string | null;
    characters: Record<string, CharacterDocument>;
    notices: Array<string>;
    steps: Array<Step>;
    position: number;
    told: Array<Told>;
    released: Array<LockDocument>;
  }

  interface ChangeDocument {
    position: number;
    what: "amended" | "restored" | "voided";
    before: string;
    after: string | null;
    why: string | null;
  }

  interface ChapterEntry {
    number: number;
    session: number | null;
    title: string | null;
    name: string;
    date: string | null;
    day: string | null;
    open: boolean;
    imported: boolean;
    after: number;
    upto: number;
    facts: Array<string>;
    opening: string | null;
    moments: Array<Moment>;
  }

  interface ChapterPlace {
    number: number;
    session: number | null;
    title: string | null;
    name: string;
    date: string | null;
    day: string | null;
    open: boolean;
    imported: boolean;
    after: number;
    upto: number;
    facts: Array<string>;
    position: number;
  }

  interface ChapterStory {
    number: number;
    session: number | null;
    title: string | null;
    name: string;
    date: string | null;
    day: string | null;
    open: boolean;
    imported: boolean;
    after: number;
    upto: number;
    facts: Array<string>;
    summary: Summary | null;
    moments: Array<Moment>;
    suggested: Array<Moment>;
    scenes: Array<Scene>;
    next: number | null;
    numbers: Story;
    fingerprint: string | null;
    earlier: number | null;
    later: number | null;
  }

  interface CharacterAnswer {
    name: string;
    points: number;
    debts: number;
    npc: boolean;
    unseen: boolean;
    player: string | null;
    retired: boolean;
    absent: boolean;
    abilities: Record<string, number>;
    skills: Record<string, number | string>;
    attacks: Record<string, number | string>;
    damage: Record<string, string>;
    ac: number | null;
    numbers: Record<string, number>;
    effects: Array<EffectDocument>;
    pairs: Record<string, string>;
    level: number;
    focus: Array<string>;
    purse: string;
    sheet: string;
    remarks: Array<string>;
    campaign: string;
    session: number | null;
    scene: string | null;
    characters: Record<string, CharacterDocument>;
    notices: Array<string>;
    steps: Array<Step>;
    position: number;
    told: Array<Told>;
  }

  interface CharacterDocument {
    name: string;
    points: number;
    debts: number;
    npc: boolean;
    unseen: boolean;
    player: string | null;
    retired: boolean;
    absent: boolean;
    abilities: Record<string, number>;
    skills: Record<string, number | string>;
    attacks: Record<string, number | string>;
    damage: Record<string, string>;
    ac: number | null;
    numbers: Record<string, number>;
    effects: Array<EffectDocument>;
    pairs: Record<string, string>;
    level: number;
    focus: Array<string>;
    purse: string;
    sheet: string;
    remarks: Array<string>;
  }

  interface CharacterImported {
    name: string;
    points: number;
    debts: number;
    npc: boolean;
    unseen: boolean;
    player: string | null;
    retired: boolean;
    absent: boolean;
    abilities: Record<string, number>;
    skills: Record<string, number | string>;
    attacks: Record<string, number | string>;
    damage: Record<string, string>;
    ac: number | null;
    numbers: Record<string, number>;
    effects: Array<EffectDocument>;
    pairs: Record<string, string>;
    level: number;
    focus: Array<string>;
    purse: string;
    sheet: string;
    remarks: Array<string>;
    campaign: string;
    session: number | null;
    scene: string | null;
    characters: Record<string, CharacterDocument>;
    notices: Array<string>;
    steps: Array<Step>;
    position: number;
    told: Array<Told>;
    imported: number;
    dry_run: boolean;
    source: string;
    read: Array<SheetImported>;
    left_out: Array<string>;
  }

  interface CharacterStory {
    id: number;
    name: string;
    player: string | null;
    retired: boolean;
    rolls: number;
    facts: Array<string>;
    moments: Array<Moment>;
    sheet: string;
    changes: Array<SheetChange>;
    card: Card;
    fortune: Fortune;
    chapters: Record<string, string>;
  }

  interface Characters {
    rulebook: string;
    about: string;
    formulas: Array<string>;
    switches: Record<string, string>;
    pairs: Record<string, string>;
    dcs: Record<string, number>;
    saves: Record<string, string>;
    approaches: Array<string>;
    approach_dice: Record<string, string>;
    default_dcs: Record<string, number>;
    numbers: Array<NumberDocument>;
    stacks: boolean;
    families: Record<string, string>;
    ranks: Array<string>;
    sheet: Array<string>;
    abilities: Record<string, string>;
    skills: Array<string>;
    results: Record<string, Array<ResultDocument>>;
    point: PointsDocument;
    second_chances: Record<string, string>;
    choices: ChoicesDocument;
    armour: string | null;
    critical: "dice" | "total" | null;
    effects: Record<string, string>;
    quick_mods: Array<string>;
    newer: string | null;
    characters: Record<string, CharacterDocument>;
  }

  interface CheckCounts {
    count: number;
    successes: number;
    expected: number;
  }

  interface ChoicesDocument {
    skills: Array<string>;
    saves: Array<string>;
    entries: Array<string>;
    save_dcs: Record<string, number>;
    checks: Array<string>;
  }

  interface ChooseParty {
    names: Array<string>;
  }

  interface Claim {
    key: string;
    character: string;
  }

  interface Collect {
    id: number;
  }

  interface Contents {
    name: string;
    about: string;
    chapters: Array<ChapterEntry>;
    total: number;
    more: boolean;
    party: Array<Member>;
  }

  interface Deal {
    id: number;
  }

  interface DeathSaves {
    successes: number;
    failures: number;
    state: "dead" | "dying" | "revived" | "stable";
  }

  interface Delete {
    no_backup?: boolean;
    yes?: boolean;
  }

  interface Deleted {
    campaign: string;
    events: number;
    backup: string | null;
    in_use: string | null;
    notices: Array<string>;
  }

  interface Demo {
    campaign: string;
    campaign_id: string;
    database: string;
    events: number;
    sessions: number;
    rolls: number;
    locks: number;
    seed: number;
    sights: Record<string, number>;
  }

  interface Dismiss {
    event: number;
  }

  interface Edited {
    what: string;
    latest: Version;
    earlier: Array<Version>;
  }

  interface EffectDocument {
    name: string;
    text: string;
  }

  interface EffectOffer {
    command: "boost" | "reroll";
    name: string;
    label: string;
    sides: Array<number>;
  }

  interface EndEffect {
    who: string;
    name: string;
  }

  type EndFight = Record<string, never>;

  interface EndSession {
    summary?: string | null;
  }

  interface EnterScene {
    name: string;
  }

  interface EntryDocument {
    position: number;
    time: string | null;
    actor: string;
    by: string;
    type: string;
    text: string;
    secret: boolean;
    starred: boolean;
    check: RollDocument | null;
    heading?: string;
    note?: string;
    speaker?: string | null;
    style?: "emote" | "narration" | "out of character" | "speech";
  }

  interface Erase {
    event?: number | null;
    player?: string | null;
    character?: string | null;
    mentions?: boolean;
    earlier?: boolean;
    why: string;
    yes?: boolean;
  }

  interface Face {
    die: string;
    sides: number | null;
    face: number | null;
    kept: boolean;
    origin: "imported" | "none" | "rolled" | "typed" | "witnessed";
    source: string;
    label: string;
  }

  interface Faces {
    count: number;
    histogram: Array<number>;
    average: number | null;
    ordinary: Array<number> | null;
    natural_1s?: number;
    natural_20s?: number;
  }

  interface Fault {
    position: number;
    kind: string;
    message: string;
    reason?: string;
    range?: Array<number>;
    steps?: Array<Step>;
  }

  interface Field {
    name: string;
    label: string;
    help: string;
    kind: "choice" | "commas" | "faces" | "flag" | "long" | "number" | "one" | "people" | "text";
    required: boolean;
    choices: Array<number | string | null>;
    not_for: Array<string>;
    signs: boolean;
  }

  interface FightAnswer {
    order: Array<string>;
    round: number | null;
    turn: string | null;
    down: Array<string>;
    waiting: Array<string>;
    places: Array<Place>;
    death_saves: Record<string, DeathSaves>;
    campaign: string;
    session: number | null;
    scene: string | null;
    characters: Record<string, CharacterDocument>;
    notices: Array<string>;
    steps: Array<Step>;
    position: number;
    told: Array<Told>;
  }

  interface FightCard {
    type: "fight";
    title: string;
    position: number;
    lines: Array<CardLine>;
    moments: Array<Moment>;
    blows: Fold;
    secret: boolean;
  }

  interface FightDocument {
    order: Array<string>;
    round: number | null;
    turn: string | null;
    down: Array<string>;
    waiting: Array<string>;
    places: Array<Place>;
    death_saves: Record<string, DeathSaves>;
  }

  interface Fighter {
    attacks: number;
    hits: number;
    damage: number;
  }

  interface Fights {
    fights: Array<PastFight>;
  }

  interface Figure {
    value: string;
    label: string;
  }

  interface Fingerprint {
    fingerprint: string;
    position: number;
  }

  interface Fold {
    type: "fold";
    label: string;
    rolls: number;
    after: number;
    upto: number;
    lines: Array<StoryRoll | Words> | null;
    next: number | null;
  }

  interface Form {
    purpose: string;
    fields: Array<Field>;
  }

  interface Fortune {
    points: Array<[number, number]>;
    verdict: string;
    meaning: string;
    after: number;
    upto: number;
    chapters: Array<FortuneMark>;
    fights: Array<FortuneMark>;
    stars: Array<FortuneMark>;
  }

  interface FortuneMark {
    text: string;
    start: number;
    end: number;
    chapter: number;
    roll: number | null;
  }

  interface Frame {
    state: BriefState;
    fight: FightDocument;
    time: string | null;
    entries: Array<ScreenLine>;
    more: boolean;
    last: number;
    notices: Array<string>;
  }

  interface FreeCharacter {
    name: string;
    player: string | null;
  }

  interface GameDocument {
    campaign: string;
    house_rules: Array<HouseRule>;
  }

  interface Gms {
    gms: Array<LinkDocument>;
  }

  interface GrantPoints {
    name: string;
    amount?: number;
    why?: string | null;
  }

  interface Health {
    ok: boolean;
  }

  interface HeroicCounts {
    rerolls: number;
    rerolls_won: number;
    rerolls_lost: number;
    advantages: number;
    advantages_won: number;
    boosts: number;
    boosts_won: number;
  }

  interface HeroicOdds {
    before: number | null;
    after: number | null;
    boost?: number;
  }

  interface HistoryStep {
    position: number;
    time: string | null;
    actor: string;
    by: string;
    type: string;
    text: string;
    secret: boolean;
    imported_at?: string | null;
    struck?: boolean;
  }

  interface Hosts {
    hosts: Array<LinkDocument>;
  }

  interface HouseRule {
    name: string;
    label: string;
    meaning: string;
    values: Array<string>;
  }

  interface ImportAudit {
    id: number;
    kind: "attack" | "check" | "contest" | "damage" | "dice" | "group" | "initiative" | "save" | "team";
    status: string;
    character: string | null;
    what: string;
    ability: string | null;
    skill: string | null;
    task: string | null;
    how: string | null;
    target: string | null;
    attack: number | null;
    own: boolean;
    awaits: Array<"dc" | "task">;
    effects: Array<string>;
    clashes: Array<number>;
    dc: number | null;
    dice: Array<number | null>;
    die: number | null;
    modifier: number | null;
    total: number | null;
    score: number | null;
    score_name: string | null;
    takes_numbers: Array<string>;
    degree: number | null;
    origin: "imported" | "none" | "rolled" | "typed" | "witnessed";
    outcome: "failure" | "partial" | "success" | null;
    result: string | null;
    penalty: boolean;
    natural: number | null;
    session: number | null;
    scene: string | null;
    time: string | null;
    group: number | null;
    secret: boolean;
    hide_dc: boolean;
    starred: boolean;
    title: string;
    working: string;
    verdict: string;
    marks: Array<string>;
    struck: Array<string>;
    notes: Array<string>;
    appeals: Array<AppealDocument>;
    given_mods: Array<string>;
    fate?: "deleted" | "live" | "overwritten";
    clock?: string | null;
    where?: string;
    remark?: string | null;
    dice_hidden?: boolean;
    members?: Array<RollDocument>;
    winner?: string | null;
    tied?: Array<string>;
    history: Array<HistoryStep>;
    faces: Array<Face>;
    modifiers: Array<AuditedModifier>;
    summary: Array<string>;
    facts: Array<AuditFact>;
    markdown?: string;
    replay_at: number;
    source: ImportSource;
    imported_at: string | null;
    signature: string | null;
    gone_since: "cleared" | "deleted" | "overwritten" | "mended" | null;
    in_its_source: string | null;
    overwritten: Array<string>;
  }

  interface ImportFact {
    label: string;
    text: string;
  }

  interface ImportParty {
    characters: Array<SetCharacter>;
    pairs?: Array<[string, string]>;
    retired?: Array<string>;
    rulebook?: string | null;
  }

  interface ImportReport {
    campaign: string;
    created: boolean;
    source: string;
    dry_run: boolean;
    format: string;
    imported: number;
    already_there: number;
    skipped: number;
    skipped_because: Array<SkippedMessages>;
    assumed: Array<Assumption>;
    chat: number;
    lines_of_chat: number;
    sample: Array<string>;
    unseen: number;
    hidden_outcomes: number;
    opened: number;
    party: Array<string>;
    secret: number;
    hidden_dcs: number;
    hidden_dice: number;
    deleted: number;
    overwritten: number;
    superseded: Array<Superseded>;
    cleared: number;
    mended: Array<Mended>;
    now_secret: Array<number>;
    sessions: number;
    characters: Array<ImportedCharacter>;
    npcs: Array<string>;
    notices: Array<string>;
    steps: Array<Step>;
    facts: Array<ImportFact>;
    event: number | null;
    campaign_id?: string;
    headline?: string;
    events?: number;
    fingerprint?: string;
  }

  interface ImportSource {
    file: string;
    where: string;
    formula: string | null;
  }

  interface ImportedCharacter {
    name: string;
    rolls: number;
    new: boolean;
  }

  interface Instant {
    type: "time";
    time: string;
  }

  interface InvitationLink {
    url: string;
    token: string;
    qr: string;
    expires: string | null;
  }

  interface LinkDocument {
    id: string;
    role: "gm" | "host" | "seat";
    actor: string;
    created: string | null;
    characters: Array<string>;
    may_type_dice: boolean;
    discord_user: string | null;
    invited: boolean;
  }

  interface LoadRules {
    rules: string;
    clear_sheets?: boolean;
  }

  interface LockDocument {
    check: number;
    task: string | null;
    outcome: "failure" | "partial" | "success" | null;
    result: string | null;
    winner: string | null;
    characters: Array<string>;
    personal: boolean;
    what: string | null;
    scene: string | null;
    secret: boolean;
    title: string;
    verdict: string;
    who: string;
  }

  interface LogPage {
    entries: Array<EntryDocument>;
    more: boolean;
    position: number;
    notices?: Array<string>;
  }

  interface Look {
    key: string;
  }

  interface Luck {
    die: string;
    d20: Faces;
    dice: Record<string, TestedFaces>;
    unknown_faces: number;
    checks: CheckCounts;
    heroic: HeroicCounts;
    remarks: Array<string>;
    unusual: boolean;
    sentence: string;
  }

  interface LuckDocument {
    die: string;
    d20: Faces;
    dice: Record<string, TestedFaces>;
    unknown_faces: number;
    checks: CheckCounts;
    heroic: HeroicCounts;
    remarks: Array<string>;
    unusual: boolean;
    sentence: string;
    bars: Array<string>;
    faces_a_bar: number;
    lowest: string;
    highest: string;
    thrown: Record<string, number>;
    skipped_messages: number;
    erased_rolls: number;
    characters: Record<string, Luck>;
    session: number | null;
  }

  interface MakeAttack {
    who: string;
    what?: string | null;
    dc?: number | string | null;
    task?: string | null;
    how?: string | null;
    target?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    helper?: Array<string>;
    each?: boolean;
    override?: string | null;
    changed?: string | null;
    secret?: boolean;
    hide_dc?: boolean;
    show_dc?: boolean;
    npc?: boolean;
    also?: string | null;
    combine?: "advantage" | null;
    approach?: string | null;
    technical?: boolean;
    knowledge?: boolean;
    trained_only?: boolean;
    solo?: boolean;
    binary?: boolean;
    repeatable?: boolean;
    pressure?: boolean;
    risky?: boolean;
    take?: 10 | 20 | null;
    passive?: boolean;
    floor?: number | null;
    auto?: "failure" | "success" | null;
  }

  interface MakeCheck {
    who: string;
    what: string;
    advantage_for?: Array<string>;
    disadvantage_for?: Array<string>;
    dc?: number | string | null;
    task?: string | null;
    how?: string | null;
    target?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    helper?: Array<string>;
    each?: boolean;
    override?: string | null;
    changed?: string | null;
    secret?: boolean;
    hide_dc?: boolean;
    show_dc?: boolean;
    npc?: boolean;
    also?: string | null;
    combine?: "advantage" | null;
    approach?: string | null;
    technical?: boolean;
    knowledge?: boolean;
    trained_only?: boolean;
    solo?: boolean;
    binary?: boolean;
    repeatable?: boolean;
    pressure?: boolean;
    risky?: boolean;
    take?: 10 | 20 | null;
    passive?: boolean;
    floor?: number | null;
    auto?: "failure" | "success" | null;
  }

  interface MakeContest {
    members: Array<string>;
    advantage_for?: Array<string>;
    disadvantage_for?: Array<string>;
    heroic_for?: Array<string>;
    dc?: number | string | null;
    task?: string | null;
    how?: string | null;
    target?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    helper?: Array<string>;
    each?: boolean;
    override?: string | null;
    changed?: string | null;
    secret?: boolean;
    hide_dc?: boolean;
    show_dc?: boolean;
    npc?: boolean;
    also?: string | null;
    combine?: "advantage" | null;
    approach?: string | null;
    technical?: boolean;
    knowledge?: boolean;
    trained_only?: boolean;
    solo?: boolean;
    binary?: boolean;
    repeatable?: boolean;
    pressure?: boolean;
    risky?: boolean;
    take?: 10 | 20 | null;
    passive?: boolean;
    floor?: number | null;
    auto?: "failure" | "success" | null;
  }

  interface MakeGroupCheck {
    members: Array<string>;
    advantage_for?: Array<string>;
    disadvantage_for?: Array<string>;
    heroic_for?: Array<string>;
    dc?: number | string | null;
    task?: string | null;
    how?: string | null;
    target?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    helper?: Array<string>;
    each?: boolean;
    override?: string | null;
    changed?: string | null;
    secret?: boolean;
    hide_dc?: boolean;
    show_dc?: boolean;
    npc?: boolean;
    also?: string | null;
    combine?: "advantage" | null;
    approach?: string | null;
    technical?: boolean;
    knowledge?: boolean;
    trained_only?: boolean;
    solo?: boolean;
    binary?: boolean;
    repeatable?: boolean;
    pressure?: boolean;
    risky?: boolean;
    take?: 10 | 20 | null;
    passive?: boolean;
    floor?: number | null;
    auto?: "failure" | "success" | null;
  }

  interface MakeSave {
    who: string;
    what: string;
    advantage_for?: Array<string>;
    disadvantage_for?: Array<string>;
    dc?: number | string | null;
    task?: string | null;
    how?: string | null;
    target?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    helper?: Array<string>;
    each?: boolean;
    override?: string | null;
    changed?: string | null;
    secret?: boolean;
    hide_dc?: boolean;
    show_dc?: boolean;
    npc?: boolean;
    also?: string | null;
    combine?: "advantage" | null;
    approach?: string | null;
    technical?: boolean;
    knowledge?: boolean;
    trained_only?: boolean;
    solo?: boolean;
    binary?: boolean;
    repeatable?: boolean;
    pressure?: boolean;
    risky?: boolean;
    take?: 10 | 20 | null;
    passive?: boolean;
    floor?: number | null;
    auto?: "failure" | "success" | null;
  }

  interface MakeTeamCheck {
    who: string;
    what: string;
    dc?: number | string | null;
    task?: string | null;
    how?: string | null;
    target?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    helper?: Array<string>;
    each?: boolean;
    override?: string | null;
    changed?: string | null;
    secret?: boolean;
    hide_dc?: boolean;
    show_dc?: boolean;
    npc?: boolean;
    also?: string | null;
    combine?: "advantage" | null;
    approach?: string | null;
    technical?: boolean;
    knowledge?: boolean;
    trained_only?: boolean;
    solo?: boolean;
    binary?: boolean;
    repeatable?: boolean;
    pressure?: boolean;
    risky?: boolean;
    take?: 10 | 20 | null;
    passive?: boolean;
    floor?: number | null;
    auto?: "failure" | "success" | null;
  }

  interface MarkDown {
    who: string;
  }

  interface MarkUp {
    who: string;
  }

  interface Me {
    role: "gm" | "host" | "seat";
    view: "gm" | "players";
    campaign: string | null;
    actor: string;
    characters: Array<string>;
    may_type_dice: boolean;
    base_url: string | null;
    seats: Array<LinkDocument>;
  }

  interface Member {
    id: number;
    name: string;
    player: string | null;
    retired: boolean;
    rolls: number;
    facts: Array<string>;
  }

  interface Mended {
    id: number;
    by: number;
  }

  interface MergeCharacter {
    name: string;
    into: string;
  }

  interface Moment {
    label: string;
    mood: "bad" | "good" | null;
    figure: string;
    title: string;
    detail: string;
    words: Array<string>;
    roll: number | null;
    position: number;
    chapter: number;
    weight: number;
    starred: boolean;
    can_star: boolean;
    secret: boolean;
  }

  interface Names {
    fitting: Array<string>;
    nearest: Array<string>;
  }

  interface NewCampaign {
    name: string;
    characters?: Array<string>;
    rules?: string;
  }

  interface NewInvitation {
    may_type_dice?: boolean;
  }

  interface NewLink {
    id: string;
    role: "gm" | "host" | "seat";
    actor: string;
    created: string | null;
    characters: Array<string>;
    may_type_dice: boolean;
    discord_user: string | null;
    invited: boolean;
    url: string;
    token: string;
    qr: string;
  }

  interface NewSeat {
    characters: Array<string>;
    may_type_dice?: boolean;
  }

  interface NewcomerDocument {
    id: string;
    character: string;
    player: string | null;
    asked: string | null;
    clash: string | null;
    existing: string | null;
  }

  interface NumberDocument {
    name: string;
    default: number;
    least: number;
    most: number;
    stacks: boolean;
    on: Array<string>;
  }

  interface OddsDocument {
    success: number;
    partial: number;
    failure: number;
    results: Record<string, number>;
    outcomes: Record<string, "failure" | "partial" | "success">;
    point: string;
    heroic: HeroicOdds;
    boost?: number;
    ways: Record<string, number>;
    title: string;
    formula: string;
    working: string;
    chances: string;
  }

  interface Offer {
    moves: Array<string>;
    sides?: Array<number>;
    dice?: Array<string>;
    signs?: boolean;
    fingerprint?: string | null;
    reroll?: RerollOffer;
    boost?: BoostOffer;
    effects?: Array<EffectOffer>;
    damage?: true;
    save?: AllowedSave;
  }

  interface OfferedDie {
    place: number;
    die: string;
    face: string;
    label: string;
    kept: boolean;
  }

  interface OfferedGame {
    name: string;
    title: string;
    about: string;
    is_common: boolean;
  }

  interface OfferedRoll {
    check: RollDocument;
    offer: Offer;
  }

  interface OpenCampaign {
    id: string;
    name: string;
    events: number;
    role: "gm" | "host" | "seat";
    in_use?: boolean;
  }

  interface OpenCampaigns {
    campaigns: Array<OpenCampaign>;
    database?: string;
  }

  interface PageData {
    forms: Record<string, Form>;
    games: Array<OfferedGame>;
    campaigns: Array<CampaignLink>;
    may_create: boolean;
    sample: string;
  }

  interface PairSkill {
    skill: string;
    ability: string;
  }

  interface PartyImported {
    campaign: string;
    session: number | null;
    scene: string | null;
    characters: Record<string, CharacterDocument>;
    notices: Array<string>;
    steps: Array<Step>;
    position: number;
    told: Array<Told>;
    imported: number;
    dry_run: boolean;
    source: string;
    read: Array<SheetImported>;
    left_out: Array<string>;
  }

  interface PassTurn {
    round?: boolean;
  }

  interface PastFight {
    fight: number;
    session: number | null;
    scene: string | null;
    start: number;
    end: number | null;
    rounds: number | null;
    imported: boolean;
    secret: boolean;
    characters: Record<string, Fighter>;
    hits_known: boolean;
    fell: Array<string>;
    death_saves: Record<string, DeathSaves>;
  }

  interface Place {
    character: string;
    check: number;
    total: number | null;
    secret: boolean;
  }

  interface PlayAudit {
    id: number;
    kind: "attack" | "check" | "contest" | "damage" | "dice" | "group" | "initiative" | "save" | "team";
    status: string;
    character: string | null;
    what: string;
    ability: string | null;
    skill: string | null;
    task: string | null;
    how: string | null;
    target: string | null;
    attack: number | null;
    own: boolean;
    awaits: Array<"dc" | "task">;
    effects: Array<string>;
    clashes: Array<number>;
    dc: number | null;
    dice: Array<number | null>;
    die: number | null;
    modifier: number | null;
    total: number | null;
    score: number | null;
    score_name: string | null;
    takes_numbers: Array<string>;
    degree: number | null;
    origin: "imported" | "none" | "rolled" | "typed" | "witnessed";
    outcome: "failure" | "partial" | "success" | null;
    result: string | null;
    penalty: boolean;
    natural: number | null;
    session: number | null;
    scene: string | null;
    time: string | null;
    group: number | null;
    secret: boolean;
    hide_dc: boolean;
    starred: boolean;
    title: string;
    working: string;
    verdict: string;
    marks: Array<string>;
    struck: Array<string>;
    notes: Array<string>;
    appeals: Array<AppealDocument>;
    given_mods: Array<string>;
    fate?: "deleted" | "live" | "overwritten";
    clock?: string | null;
    where?: string;
    remark?: string | null;
    dice_hidden?: boolean;
    members?: Array<RollDocument>;
    winner?: string | null;
    tied?: Array<string>;
    history: Array<HistoryStep>;
    faces: Array<Face>;
    modifiers: Array<AuditedModifier>;
    summary: Array<string>;
    facts: Array<AuditFact>;
    markdown?: string;
    replay_at: number;
    called: Called;
    dc_name: string | null;
    dc_set: string | null;
    task_set: "after the roll" | null;
    rules: RulesThen;
    terms: Array<string>;
    numbers: Array<AuditedNumber>;
    sheet: string | null;
    odds: AuditedOdds | null;
    lock: AuditedLock | null;
    later: Array<number>;
  }

  interface PointsDocument {
    name: string;
    plural: string;
    one: string;
    most: number | null;
    buys: Array<string>;
    boost: number;
  }

  interface Problem {
    code: string;
    reason: string;
    message: string;
    hint: string;
    steps: Array<ServedStep>;
  }

  interface Proposal {
    key: string;
    character: string;
    player?: string;
  }

  interface Prose {
    kind: "blockquote" | "break" | "code" | "em" | "li" | "link" | "ol" | "p" | "strong" | "text" | "ul";
    text: string;
    children: Array<Prose>;
    href: string;
    start: number;
  }

  interface Publication {
    fingerprint: string;
    earlier_versions: Array<Edited>;
  }

  interface RaiseAppeal {
    id: number;
    why: string;
    advantage?: boolean;
    disadvantage?: boolean;
    mod?: Array<string>;
    who?: string | null;
  }

  interface Rebuilt {
    campaign: string;
    events: number;
  }

  interface RecallCharacter {
    name: string;
  }

  interface ReceiptDocument {
    receipt: string;
    check: number;
    verdict: "changed" | "confirmed" | "failed" | "unchecked" | "unused";
    message: string;
    position: number | null;
    since: Array<string>;
    changes: Array<ChangeDocument>;
  }

  interface Recorded {
    recorded: boolean;
  }

  interface Reel {
    after: number;
    upto: number;
    parts: Array<ReelPart>;
    about: string;
  }

  interface ReelPart {
    kind: "fight" | "scene" | "session";
    chapter: number;
    heading: string;
    title: string;
    beats: Array<Beat>;
    order: Array<Place>;
  }

  interface Refused {
    error: Problem;
  }

  interface Reject {
    id: number;
    why: string;
    event?: number | null;
  }

  interface RemovePoints {
    name: string;
    amount?: number;
    why?: string | null;
  }

  interface RenameCampaign {
    name: string;
  }

  interface RenameCharacter {
    old: string;
    new: string;
  }

  interface ReplayPage {
    steps: Array<ReplayStep>;
    next: number | null;
  }

  interface ReplayStep {
    position: number;
    command: number;
    time: string | null;
    actor: string;
    type: string;
    text: string;
    check: number | null;
    secret: boolean;
    changes: Array<StepChange>;
  }

  interface Reroll {
    id?: number | null;
    dice?: Array<number | string>;
    word?: string | null;
    free?: string | null;
    effect?: string | null;
    only?: Array<number | string>;
  }

  interface RerollOffer {
    name: string;
    label: string;
    cost: number;
    better: boolean;
    choose: number;
    dice: Array<OfferedDie>;
  }

  interface ResultDocument {
    name: string;
    outcome: "failure" | "partial" | "success";
    when: string;
    final: boolean;
    gives: string;
  }

  interface RetireCharacter {
    name: string;
  }

  interface Reveal {
    id: number;
  }

  interface Revoked {
    revoked: string;
  }

  interface RollAnswer {
    id: number;
    kind: "attack" | "check" | "contest" | "damage" | "dice" | "group" | "initiative" | "save" | "team";
    status: string;
    character: string | null;
    what: string;
    ability: string | null;
    skill: string | null;
    task: string | null;
    how: string | null;
    target: string | null;
    attack: number | null;
    own: boolean;
    awaits: Array<"dc" | "task">;
    effects: Array<string>;
    clashes: Array<number>;
    dc: number | null;
    dice: Array<number | null>;
    die: number | null;
    modifier: number | null;
    total: number | null;
    score: number | null;
    score_name: string | null;
    takes_numbers: Array<string>;
    degree: number | null;
    origin: "imported" | "none" | "rolled" | "typed" | "witnessed";
    outcome: "failure" | "partial" | "success" | null;
    result: string | null;
    penalty: boolean;
    natural: number | null;
    session: number | null;
    scene: string | null;
    time: string | null;
    group: number | null;
    secret: boolean;
    hide_dc: boolean;
    starred: boolean;
    title: string;
    working: string;
    verdict: string;
    marks: Array<string>;
    struck: Array<string>;
    notes: Array<string>;
    appeals: Array<AppealDocument>;
    given_mods: Array<string>;
    fate?: "deleted" | "live" | "overwritten";
    clock?: string | null;
    where?: string;
    remark?: string | null;
    dice_hidden?: boolean;
    members?: Array<RollDocument>;
    winner?: string | null;
    tied?: Array<string>;
    points?: number;
    spent?: string;
    rolls?: Array<RollDocument>;
    order?: Array<string>;
    whole?: string;
    later?: Array<number>;
    fingerprint?: string;
    post?: string;
    receipt?: string;
    notices: Array<string>;
    steps: Array<Step>;
    position: number;
    told: Array<Told>;
  }

  interface RollCall {
    id: number;
    dice?: Array<number | string>;
    word?: string | null;
    heroic?: boolean;
  }

  interface RollCounts {
    confirmed: number;
    changed: number;
    witnessed: number;
    rolled: number;
    typed: number;
    imported: number;
    withheld: number;
  }

  interface RollDamage {
    who: string;
    what?: string | null;
    attack?: number | null;
    dc?: number | string | null;
    task?: string | null;
    how?: string | null;
    target?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    helper?: Array<string>;
    each?: boolean;
    override?: string | null;
    changed?: string | null;
    secret?: boolean;
    hide_dc?: boolean;
    show_dc?: boolean;
    npc?: boolean;
    also?: string | null;
    combine?: "advantage" | null;
    approach?: string | null;
    technical?: boolean;
    knowledge?: boolean;
    trained_only?: boolean;
    solo?: boolean;
    binary?: boolean;
    repeatable?: boolean;
    pressure?: boolean;
    risky?: boolean;
    take?: 10 | 20 | null;
    passive?: boolean;
    floor?: number | null;
    auto?: "failure" | "success" | null;
  }

  interface RollDice {
    who: string;
    formula: string;
    for?: string | null;
    dice?: Array<number | string>;
    dc?: number | null;
    secret?: boolean;
    npc?: boolean;
  }

  interface RollDocument {
    id: number;
    kind: "attack" | "check" | "contest" | "damage" | "dice" | "group" | "initiative" | "save" | "team";
    status: string;
    character: string | null;
    what: string;
    ability: string | null;
    skill: string | null;
    task: string | null;
    how: string | null;
    target: string | null;
    attack: number | null;
    own: boolean;
    awaits: Array<"dc" | "task">;
    effects: Array<string>;
    clashes: Array<number>;
    dc: number | null;
    dice: Array<number | null>;
    die: number | null;
    modifier: number | null;
    total: number | null;
    score: number | null;
    score_name: string | null;
    takes_numbers: Array<string>;
    degree: number | null;
    origin: "imported" | "none" | "rolled" | "typed" | "witnessed";
    outcome: "failure" | "partial" | "success" | null;
    result: string | null;
    penalty: boolean;
    natural: number | null;
    session: number | null;
    scene: string | null;
    time: string | null;
    group: number | null;
    secret: boolean;
    hide_dc: boolean;
    starred: boolean;
    title: string;
    working: string;
    verdict: string;
    marks: Array<string>;
    struck: Array<string>;
    notes: Array<string>;
    appeals: Array<AppealDocument>;
    given_mods: Array<string>;
    fate?: "deleted" | "live" | "overwritten";
    clock?: string | null;
    where?: string;
    remark?: string | null;
    dice_hidden?: boolean;
    members?: Array<RollDocument>;
    winner?: string | null;
    tied?: Array<string>;
  }

  interface RollInitiative {
    members: Array<string>;
    dice?: Array<number | string>;
    mod?: Array<string>;
    with?: Array<string>;
    advantage?: boolean;
    disadvantage?: boolean;
    heroic?: boolean;
    without?: Array<string>;
    advantage_for?: Array<string>;
    disadvantage_for?: Array<string>;
    heroic_for?: Array<string>;
    secret?: boolean;
    npc?: boolean;
  }

  interface RollLink {
    type: "roll";
    id: number;
  }

  interface RulesAnswer {
    rulebook: string;
    about: string;
    formulas: Array<string>;
    switches: Record<string, string>;
    pairs: Record<string, string>;
    dcs: Record<string, number>;
    saves: Record<string, string>;
    approaches: Array<string>;
    approach_dice: Record<string, string>;
    default_dcs: Record<string, number>;
    numbers: Array<NumberDocument>;
    stacks: boolean;
    families: Record<string, string>;
    ranks: Array<string>;
    sheet: Array<string>;
    abilities: Record<string, string>;
    skills: Array<string>;
    results: Record<string, Array<ResultDocument>>;
    point: PointsDocument;
    second_chances: Record<string, string>;
    choices: ChoicesDocument;
    armour: string | null;
    critical: "dice" | "total" | null;
    effects: Record<string, string>;
    quick_mods: Array<string>;
    newer: string | null;
    campaign_id: string;
    campaign: string;
    session: number | null;
    scene: string | null;
    characters: Record<string, CharacterDocument>;
    notices: Array<string>;
    steps: Array<Step>;
    position: number;
    told: Array<Told>;
  }

  interface RulesDocument {
    rulebook: string;
    about: string;
    formulas: Array<string>;
    switches: Record<string, string>;
    pairs: Record<string, string>;
    dcs: Record<string, number>;
    saves: Record<string, string>;
    approaches: Array<string>;
    approach_dice: Record<string, string>;
    default_dcs: Record<string, number>;
    numbers: Array<NumberDocument>;
    stacks: boolean;
    families: Record<string, string>;
    ranks: Array<string>;
    sheet: Array<string>;
    abilities: Record<string, string>;
    skills: Array<string>;
    results: Record<string, Array<ResultDocument>>;
    point: PointsDocument;
    second_chances: Record<string, string>;
    choices: ChoicesDocument;
    armour: string | null;
    critical: "dice" | "total" | null;
    effects: Record<string, string>;
    quick_mods: Array<string>;
    newer: string | null;
  }

  interface RulesThen {
    rulebook: string;
    switches: Record<string, string>;
  }

  interface Scene {
    name: string | null;
    position: number;
    continued: boolean;
    items: Array<Words | StoryRoll | Fold | FightCard>;
  }

  interface ScreenLine {
    position: number;
    time: string | null;
    actor: string;
    by: string;
    type: string;
    text: string;
    secret: boolean;
    starred: boolean;
    check: RollDocument | null;
    heading?: string;
    note?: string;
    speaker?: string | null;
    style?: "emote" | "narration" | "out of character" | "speech";
    undone?: boolean;
    undo?: UndoOffer | null;
  }

  interface ScreenModel {
    state: BriefState;
    rules: RulesDocument;
    entries: Array<ScreenLine>;
    calls: Array<RollDocument>;
    asks: Array<AskDocument>;
    fight: FightDocument;
    offers: Record<string, Offer>;
    fingerprint: string | null;
    kept: string | null;
    me?: Viewer;
    watch?: WatchTrouble;
  }

  interface Seats {
    seats: Array<LinkDocument>;
  }

  interface SecondChances {
    rolls: Array<OfferedRoll>;
    position: number;
  }

  interface ServedStep {
    words: string;
    kind: "advice" | "consult" | "retry" | "run";
    command: string | null;
    arguments: Record<string, unknown>;
    blanks: Record<string, string>;
    without: Array<string>;
    method: "GET" | "POST" | null;
    path: string | null;
  }

  interface SessionAnswer {
    campaign: string;
    session: number | null;
    scene: string | null;
    characters: Record<string, CharacterDocument>;
    notices: Array<string>;
    steps: Array<Step>;
    position: number;
    told: Array<Told>;
    fingerprint?: string;
    post?: string;
  }

  interface SessionDocument {
    session: number;
    title: string | null;
    name: string;
    summary: string | null;
    summary_event: number | null;
    started: string | null;
    absent: Array<string>;
    imported: boolean;
    start: number;
    end: number | null;
  }

  interface SessionMark {
    session: number;
    title: string | null;
    name: string;
    position: number;
  }

  interface Sessions {
    sessions: Array<SessionDocument>;
  }

  interface SetCharacter {
    name: string;
    ability?: Array<string>;
    skill?: Array<string>;
    level?: number | null;
    focus?: Array<string>;
    player?: string | null;
    npc?: boolean;
    met?: boolean;
    attack?: Array<string>;
    damage?: Array<string>;
    ac?: number | null;
    number?: Array<string>;
    drop?: Array<string>;
    pc?: boolean;
    rename?: string | null;
  }

  interface SetRules {
    switches: Array<string>;
  }

  interface Settle {
    id: number;
    again?: boolean;
    winner?: string | null;
    dice?: Array<number | string>;
    mod?: Array<string>;
    advantage_for?: Array<string>;
    disadvantage_for?: Array<string>;
    heroic_for?: Array<string>;
  }

  interface SheetChange {
    position: number;
    chapter: number;
    text: string;
    secret: boolean;
  }

  interface SheetDocument {
    name: string;
    level: number | null;
    ac: number | null;
    numbers: Array<SheetNumber>;
    more_leans: Array<SheetNumber>;
    abilities: Array<SheetLine>;
    saves: Array<SheetLine>;
    skills: Array<SheetLine>;
    attacks: Array<SheetLine>;
    damage: Array<SheetLine>;
    initiative: SheetLine | null;
    takes: Array<"advantage" | "bonus dice" | "disadvantage">;
    is_d20: boolean;
    dying_save: string | null;
    skills_do_all: boolean;
  }

  interface SheetFault {
    term: string;
    entry: string | null;
    message: string;
  }

  interface SheetImported {
    name: string;
    new: boolean;
    lines: Array<string>;
  }

  interface SheetLayout {
    abilities_are: string;
    unset_ability: number;
    skills_are: string;
    ranks: Array<string>;
    whole_bonus: boolean;
    skill_needs_value: boolean;
  }

  interface SheetLine {
    kind: "attack" | "check" | "damage" | "initiative" | "save";
    what: string;
    label: string;
    entry: string | null;
    ability: string | null;
    rating: number | string | null;
    is_score: boolean;
    trained: boolean;
    bonus: number | null;
    shown: string;
    extra: string;
    formula: string;
    effects: Array<string>;
    edge: number;
    takes: Array<"advantage" | "bonus dice" | "disadvantage">;
    needs_ability: boolean;
    deals: SheetLine | null;
    words: string | null;
    fault: string | null;
  }

  interface SheetNumber {
    name: string;
    value: number;
    least: number;
    most: number;
    stacks: boolean;
    is_used: boolean;
  }

  interface SheetPreview {
    sheet: SheetDocument;
    faults: Array<SheetFault>;
    layout: SheetLayout;
  }

  interface Sheets {
    sheets: Record<string, SheetDocument>;
    position: number;
  }

  interface ShownMoment {
    type: "moment";
    moment: Moment;
  }

  interface ShownSummary {
    type: "summary";
    summary: Summary;
    is_cut: boolean;
  }

  interface SkippedMessages {
    reason: string;
    count: number;
    example: string;
  }

  interface Star {
    id?: number | null;
    event?: number | null;
    off?: boolean;
  }

  interface StartSession {
    title?: string | null;
    absent?: Array<string>;
  }

  interface StateDocument {
    campaign: string;
    rulebook: string;
    position: number;
    session: number | null;
    sessions: number;
    scene: string | null;
    switches: Record<string, string>;
    characters: Record<string, CharacterDocument>;
    locks: Array<LockDocument>;
    calls: Array<CallDocument>;
  }

  interface Step {
    words: string;
    kind: "advice" | "consult" | "retry" | "run";
    command: string | null;
    arguments: Record<string, unknown>;
    blanks: Record<string, string>;
    without: Array<string>;
  }

  interface StepChange {
    what: string;
    before: string | number | null;
    after: string | number | null;
  }

  interface Story {
    figures: Array<Figure>;
    turning_points: Array<TurningPoint>;
    cards: Array<Card>;
    session: number | null;
  }

  interface StoryRoll {
    type: "roll";
    id: number;
    position: number;
    title: string;
    how: string | null;
    working: string;
    modifiers: string;
    verdict: string;
    outcome: "failure" | "partial" | "success" | null;
    marks: Array<string>;
    clock: string | null;
    struck: Array<[string, string]>;
    gone: string | null;
    notes: Array<Words>;
    members: Array<StoryRoll>;
    imported: boolean;
    starred: boolean;
    secret: boolean;
  }

  interface Suggestions {
    skill: Names;
    task: Names;
  }

  interface Summary {
    position: number;
    source: string;
    prose: Array<Prose>;
    secret: boolean;
  }

  interface Superseded {
    id: number;
    fate: "cleared" | "deleted" | "overwritten";
  }

  interface TestedFaces {
    count: number;
    histogram: Array<number>;
    average: number | null;
    ordinary: Array<number> | null;
    natural_1s?: number;
    natural_20s?: number;
    unusual: "high" | "highest_face" | "lopsided" | "low" | "lowest_face" | null;
    finding: string | null;
    unknown_could_change: boolean;
  }

  interface Timeline {
    start: number;
    end: number;
    position: number;
    characters: Array<string>;
    session_count: number;
    sessions: Array<SessionMark>;
  }

  interface TitleSession {
    title: string;
    session?: number | null;
  }

  interface Told {
    type: string;
    text: string;
    secret: boolean;
    together?: string;
  }

  interface Try {
    who: string;
    task: string;
    how?: string | null;
  }

  interface TurningPoint {
    label: string;
    mood: "bad" | "good";
    figure: string;
    title: string;
    detail: string;
    roll: number;
    session: number | null;
  }

  interface Undo {
    event?: number | null;
    why?: string | null;
    yes?: boolean;
  }

  interface UndoOffer {
    event: number | null;
    text: string;
    warning: string | null;
  }

  interface Uphold {
    id: number;
    dice?: Array<number | string>;
    why?: string | null;
    event?: number | null;
  }

  interface Verification {
    ok: boolean;
    events: number;
    problems: Array<Fault>;
    campaign: string;
    fingerprint: string | null;
    sound_until: number | null;
    pinned: number;
    rolls: RollCounts;
    receipts: Array<ReceiptDocument>;
    withheld_events: number;
    secret_events: number;
    not_checked: number;
    projections: boolean | null;
  }

  interface Version {
    event: number;
    text: string;
  }

  interface Viewer {
    characters: Array<string>;
    may_type_dice: boolean;
  }

  interface Vocabulary {
    characters: Array<string>;
    skills: Array<string>;
    tasks: Array<string>;
    dcs: Array<string>;
    threats: Array<string>;
    abilities: Array<string>;
    ability_words: Record<string, string>;
    attacks: Array<string>;
    effects: Array<string>;
  }

  interface Void {
    id: number;
    why: string;
  }

  interface WatchTrouble {
    state: "stopped" | "waiting";
    text: string;
  }

  interface Welcome {
    campaign: string;
    state: "choosing" | "seated" | "waiting";
    free: Array<FreeCharacter>;
    character: string | null;
    token: string | null;
  }

  interface Words {
    type: "words";
    kind: "aside" | "chat" | "note";
    position: number;
    text: string;
    source: string | null;
    speaker: string | null;
    style: "emote" | "narration" | "out of character" | "speech" | null;
    roll: number | null;
    about: string | null;
    starred: boolean;
    secret: boolean;
  }

  interface WriteSummary {
    text: string;
    session?: number | null;
  }
}
