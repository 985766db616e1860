// The server's records (ml/schema/results.py), as far as the extension reads them.

type Verdict = "likely_false" | "unclear" | "no_warning" | "satire" | "not_checked";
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
  grade: "low" | "mixed" | "high" | "satire" | "platform" | null;
  grade_name: string;
  summary: string;
}

interface FactCheck {
  claim: string;
  rating: string | null;
  publisher: string | null;
  url: string | null;
  date: string | null;
  match: "decides" | "repeats_claim" | "same_subject" | "claim_on_page" | "related";
  match_name: string;
}

interface LinkResult {
  url: string;
  verdict: Verdict;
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
  ground: "ruling" | "sharers" | "site" | "wording" | null;
  headline: string;
  strength: string;
  advice: string;
  reason: string | null;
  signals: { title: string; contribution: number; effect: string | null; sentence: string }[];
  sentences: { text: string; weight: number; technique_name: string | null }[];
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
  learns: string;
  cost_per_link: number;
}

interface SetupStatus {
  steps: { name: string; title: string; missing: string | null }[];
  upgrade: string | null;
}

interface Job {
  id: string;
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  message: string;
  error: string | null;
}

interface Health {
  version: string;
  model: string;
  role: string | null;
}

type ArticleInput = { url?: string; title?: string; text?: string; html?: string; part?: string };
type Feedback = { url?: string; text?: string; account?: string; label?: string; comment?: string };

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
