// The parts of the API's answers that the page reads. docs/swagger.json is the reference.
declare namespace Api {
  type RulesName = 'two-deck' | 'one-deck';
  type Phase = 'waiting' | 'bidding' | 'doubling' | 'playing' | 'finished';
  type Kind =
    | 'single' | 'straight' | 'pair' | 'pair_chain' | 'triple' | 'triple_chain' | 'triple_pair' | 'airplane_pairs'
    | 'bomb' | 'rocket' | 'triple_single' | 'airplane_singles' | 'four_singles' | 'four_pairs'
    | 'shuttle' | 'shuttle_singles' | 'shuttle_pairs';
  type Options = Record<string, string | number | boolean | null | string[]>;
  /** What it takes to draw a card: wild is the wild rank, once it is known. */
  type Pack = { decks: number; wild?: number | null };
  type List<T> = { data: T[]; next_cursor: string | null };
  type Params = Record<string, unknown>;
  type Reason = { code: string; text: string; params: Params };
  type Problem = { code: string; reason: string; detail: string; params: Params; field?: string; readings?: Play[] };

  interface HouseRule { name: string; description: string; type: string; default: Options[string]; values: Options[string][]; requires: Options }
  interface Rules { name: RulesName; decks: number; seats: number; hand_size: number; kitty_size: number; options: HouseRule[] }
  interface Preset { name: string; title: string; description: string; rules: RulesName; options: Options; has_pool: boolean; bots: string[] }
  interface RulesList { data: Rules[]; bots: string[]; presets: Preset[] }
  interface ImportedPack { games: { id: string; new: boolean }[]; refused: { problem: Problem }[]; warnings: string[] }
  interface PreviewedRecord { line: number; record: GameRecord | null; problem: Problem | null; warnings: string[] }

  interface Play { kind: Kind; type: number; rank: number; chain: number; size: number; text: string; grade?: 'soft' | 'hard' | 'pure' | null }
  interface Move { seq: number; seat: number; action: 'bid' | 'double' | 'show' | 'play' | 'pass'; bid?: number; cards: number[]; play: Play | null; by?: 'player' | 'bot' | 'clock' | null }
  interface Hint extends Move { reason: Reason; win_chance: number | null }
  interface Validation { readings: Play[]; legal_readings?: Play[] | null; code: string | null; reason: string | null; params: Params }
  interface Solution { solved: boolean; wins: boolean | null; winning_moves: Move[]; line: Move[]; hands: number[][]; positions: number }

  interface Player { seat: number; name: string | null; bot: string | null; open?: boolean; player_id?: string | null; account?: 'person' | 'bot' | null }
  interface Seat extends Player {
    ready: boolean; auto_play: boolean; doubled: boolean; cards_left: number; bombs_left: number | null; played: number[]; shown: number[] | null;
    rating: number | null; rating_change: number | null;
    stood_in: boolean; away_since: string | null; stand_in_at: string | null; said: { phrase: string; at: string } | null;
  }
  interface Result { reason: 'played_out' | 'all_passed' | 'abandoned'; winner: 'landlord' | 'farmers' | null; scores: number[]; spring: boolean }
  interface Summary { id: string; rules: RulesName; options?: Options; phase: Phase; seats: Player[]; landlord: number | null; result: Result | null; created_at: string }
  interface View extends Summary {
    options: Options; source: string; pool: string | null; tournament: TournamentBoard | null;
    seq: number; version: number; turn: number | null; deadline: string | null; server_time: string;
    commitment: string | null; deal_number: number; bid: number | null; doublings: number; kitty: number[] | null; wild_rank: number | null; seats: Seat[];
    you: { seat: number; hand: number[]; unseen: number[] } | null; to_beat: Move | null;
    series: { games: number; scores: number[] }; previous_game_id: string | null; next_game_id: string | null;
    turn_seconds: number | null; away_seconds: number | null; hints: boolean; forked_from: Fork | null;
  }
  interface Created extends View { tokens: (string | null)[] }
  interface Step extends View { hands: number[][]; dealt_kitty: number[] }

  interface Deal { number: number; hands: number[][]; kitty: number[]; first_bidder: number; landlord: number | null; wild_rank?: number }
  interface GameRecord {
    id: string; rules: RulesName; options: Options; source: string; created_at: string; seed: string | null; commitment: string | null;
    seats: (Player & { entropy: string | null })[]; deal: Deal; moves: Move[]; result: Result; forked_from?: Fork;
  }
  interface Fork { game_id: string; step: number }
  interface Verdict { ok: boolean; detail?: string; params?: Params }

  type Grade = 'forced' | 'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder';
  interface ReviewedMove {
    seq: number; seat: number; grade: Grade; best: Move | null; loss: number | null; score_loss: number | null; reason: Reason | null;
    landlord_win: number | null; exact: boolean; missed_win: Move | null;
    loss_margin: number | null; score_loss_margin: number | null; line: Move[] | null;
  }
  interface GameAccuracy { game_id: string; finished_at: string; rules: RulesName; role: 'landlord' | 'farmer'; accuracy: number }
  interface PlayerAccuracy { games: GameAccuracy[]; landlord: number | null; farmer: number | null; reasons: { code: string; count: number }[]; unreviewed: string[] }
  interface ReviewedSeat { seat: number; accuracy: number | null; grades: Record<Grade, number>; luck: number | null }
  interface Review { opening_win: number | null; turning_point: number | null; moves: ReviewedMove[]; seats: ReviewedSeat[] }

  interface PlayerName { id: string; name: string | null; guest: boolean; bot: boolean; closed: boolean; created_at: string }
  interface Rating { rating: number; deviation: number; games: number; provisional: boolean }
  interface Account extends PlayerName { ratings: Record<string, Rating>; puzzle_rating: Rating }
  interface RatingChange { game_id: string | null; finished_at: string; rating: number; change: number }
  interface Standing extends Rating { player: PlayerName; wins: number; score: number }
  interface Session { id: string; label: string | null; current: boolean; used_at: string; expires_at: string | null }
  interface Seek { id: string; game_id: string | null; waiting: number }

  interface FirstAttempt { solved: boolean; change: number }
  interface Puzzle {
    id: string; rules: RulesName; hands: number[][]; landlord: number; rating: number; themes: string[]; attempts: number; solved: number;
    first_attempt: FirstAttempt | null;
  }
  interface Attempt {
    state: 'playing' | 'solved' | 'failed'; replies: Move[]; solution: Move[] | null; first_attempt: FirstAttempt | null; player_rating: Rating | null;
  }

  interface TournamentBoard { id: string; board: number }
  interface TournamentSummary {
    id: string; name: string | null; format: 'duel' | 'duplicate' | 'solo'; rules: RulesName; options: Options; state: 'waiting' | 'running' | 'finished';
    version: number; rounds: number; round: number; entrant_count: number; turn_seconds: number | null; day: string | null;
    commitment: string; seed: string | null; ends_at: string | null;
  }
  interface Board { board: number; visible: boolean; seed: string | null }
  interface Entrant { entrant: number; name: string | null; bot: string | null; player_id: string | null; account: string | null }
  interface Interval { mean: number; low: number | null; high: number | null }
  interface Placing extends Entrant { rank: number; games: number; score: number; win_share: Interval | null; match_points: number | null }
  interface Tournament extends TournamentSummary {
    is_organiser: boolean; you: (Entrant & { boards_left: number; removed: boolean; standing: Placing | null }) | null;
    board_list: Board[]; standings: Placing[]; pairs: { entrant: number; opponent: number; win_share: Interval | null }[];
  }
  interface NextGame { game_id: string }
  interface Playing {
    game_id: string; entrants: (number | null)[]; names: (string | null)[]; scores: number[]; match_points: (number | null)[];
    landlord: number | null; bid: number | null;
  }

  interface RoleStats { games: number; win_share: number | null; mean_score: number | null }
  interface PlayerStats {
    name: string | null; bot: string | null; player_id: string | null; account: string | null; total: RoleStats; landlord: RoleStats; farmer: RoleStats;
  }
  interface Stats {
    games: number; played_out: number; landlord_share: number | null; bombs_per_game: number | null; springs: number;
    bids: { bid: number; games: number; landlord_share: number | null }[];
    kinds: { kind: Kind; plays: number; share: number | null }[];
    players: PlayerStats[]; player_count: number;
  }
}
