// The server's records (ml/schema/results.py), as far as the extension and the check page read them.

type Verdict = "likely_false" | "unclear" | "no_warning" | "satire" | "not_checked";
type Tone = "bad" | "caution" | "neutral" | "good" | "satire";
type Origin = "text" | "chat" | "picture" | "pdf" | "recording" | "video_link";
type Badge = "strongly_credible" | "credible" | "not_credible" | "unknown";

interface AccountResult {
  account: string;
  handle: string | null;
  badge: Badge;
  badge_name: string;
  summary: string;
  stories: { url: string | null; title: string | null; ground_name: string }[];
  error: string | null;
}

interface Sharer extends AccountResult {
  acts_with: string[];
}

interface Source {
  site: string;
  grade: "low" | "mixed" | "high" | "satire" | "platform" | null;
  grade_name: string;
  summary: string;
}

interface FactCheck {
  claim: string;
  rating: string | null;
  publisher: string | null;
  url: string | null;
  ruling: "false" | "mixed" | "true" | "satire" | null;
  date: string | null;
  language: string | null;
  match: "decides" | "repeats_claim" | "same_subject" | "claim_on_page" | "related";
  match_name: string;
}

interface NewsReport {
  url: string;
  site: string;
  title: string;
  published: string | null;
  stance: "confirms" | "disputes" | "mentions";
  stance_name: string;
}

interface Sentence {
  text: string;
  weight: number;
  technique_name: string | null;
}

interface LinkResult {
  url: string;
  verdict: Verdict;
  tone: Tone;
  headline: string;
  summary: string;
  source: Source | null;
  fact_checks: FactCheck[];
}

interface Result {
  url: string | null;
  title: string | null;
  part: string | null;
  verdict: Verdict;
  tone: Tone;
  ground: "ruling" | "coverage" | "sharers" | "site" | "wording" | null;
  headline: string;
  strength: string;
  advice: string;
  reason: string | null;
  signals: { title: string; contribution: number; effect: string | null; sentence: string }[];
  sentences: Sentence[];
  notes: string[];
  language: string | null;
  origin: Origin | null;
  coverage: NewsReport[];
  searches: { claim: string; service: string; url: string }[];
  claims: string[];
  sharers: Sharer[];
  source: Source | null;
  fact_checks: FactCheck[];
  text: string | null;
  error: string | null;
}

interface Platform {
  name: string;
  title: string;
  /** False for a paid one, when the caller may not spend. */
  ready: boolean;
  needs: string | null;
  learns: string;
  cost_per_link: number;
}

interface SetupStatus {
  steps: { name: string; title: string; done: boolean; missing: string | null; job_id: string | null }[];
  upgrade: string | null;
}

interface Job {
  id: string;
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  progress: number;
  message: string;
  result: unknown;
  error: string | null;
}

interface Health {
  version: string;
  model: string;
  role: string | null;
}

type Optional<Fields> = { [Name in keyof Fields]?: Fields[Name] | null };
type ArticleInput = Optional<
  Record<"id" | "url" | "title" | "text" | "html" | "part", string> & { origin: Origin; notes: string[] }
>;
type Feedback = Optional<Record<"url" | "title" | "text" | "account" | "label" | "comment", string>>;

/** What `POST parts` found (ml/schema/parts.py). */
interface Reading {
  parts: { article: ArticleInput; thumbnail: string | null }[];
  results: Result[];
  tally: { parts: number; greetings: number; repeats: number; omitted: number; summary: string };
  notes: string[];
}

// What the code in src/shared works with.

/** Calls the server's API: a GET, or with a body a POST. Rejects with a message that can be shown. */
type Call = (path: string, body?: object) => Promise<any>;

type CheckedPart = { article: ArticleInput; thumbnail: string | null; result: Result };
type Checked = { parts: CheckedPart[]; notes: string[] };

/** The element that a selector such as "p.muted" makes. */
type ElementFor<Selector extends string> = Selector extends `${infer Tag}.${string}`
  ? ElementFor<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;

// The extension's own.

interface Settings {
  server: string;
  token: string;
  /** The reader's choice for each server address; consent to one server is not consent to the next. */
  automatic: Record<string, boolean>;
  postText: Record<string, boolean>;
  quietSites: string[];
  mastodonServers: string[];
}

/** What one tab may do by itself. */
interface Policy {
  /** Why it may send nothing, if so. */
  refusal: string | null;
  banner: boolean;
  feed: "x" | "bluesky" | "mastodon" | null;
  postText: boolean;
}

type TabState =
  | { phase: "checking" | "down" }
  | { phase: "skipped" | "failed"; reason: string }
  | { phase: "done"; result: Result };

/** An account in a post. Its badge goes where the text of `element` ends. */
type Author = { account: string; element: Element };
/** A link in a post. With `siteOnly`, the page shows no more of its target than the site. */
type FeedLink = { url: string; element: Element; card: boolean; siteOnly: boolean };

interface FeedSite {
  posts: string;
  /** The addresses that show private messages, and the elements that hold them at any address. */
  privateAddress: RegExp;
  privateParts: string;
  /** The elements that hold a post's own words. */
  words: string;
  authors(post: Element): Author[];
  links(post: Element): FeedLink[];
}

/** The Navigation API, which TypeScript's DOM library lacks. */
declare const navigation: {
  addEventListener(
    type: "currententrychange",
    listener: (event: { navigationType: string | null }) => void,
    options?: AddEventListenerOptions,
  ): void;
};
