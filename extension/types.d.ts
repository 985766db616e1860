// The server's records (ml/records.py), as far as the extension reads them.

type Verdict = "likely_false" | "unclear" | "no_warning" | "satire" | "not_checked";
type Badge = "strongly_credible" | "credible" | "not_credible" | "unknown";

interface AccountResult {
  account: string;
  handle: string | null;
  badge: Badge;
  summary: string;
  stories: {
    url: string | null;
    title: string | null;
    ground: "fake" | "real" | "low_rated_site" | "rated_site";
  }[];
  error: string | null;
}

interface Source {
  site: string;
  grade: "low" | "mixed" | "high" | "satire" | "platform" | null;
  summary: string;
}

interface FactCheck {
  claim: string;
  rating: string | null;
  publisher: string | null;
  url: string | null;
  match: "decides" | "claim_on_page" | "related";
}

interface LinkResult {
  url: string;
  verdict: Verdict;
  summary: string;
  source: Source | null;
  fact_checks: FactCheck[];
}

interface Result {
  url: string | null;
  title: string | null;
  verdict: Verdict;
  headline: string;
  reason: string | null;
  signals: { name: string; contribution: number; sentence: string }[];
  sentences: { text: string; weight: number }[];
  sharers: AccountResult[];
  source: Source | null;
  fact_checks: FactCheck[];
  error: string | null;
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

type ArticleInput = { url?: string; title?: string; text?: string; html?: string };
type Feedback = { url?: string; account?: string; label?: string; comment?: string };

// The extension's own.

interface Settings {
  server: string;
  token: string;
  /** The reader's choice for each server address; consent to one server is not consent to the next. */
  automatic: Record<string, boolean>;
  quietSites: string[];
  mastodonServers: string[];
}

/** What one tab may do by itself. */
interface Policy {
  /** Why it may send nothing, if so. */
  refusal: string | null;
  banner: boolean;
  feed: "x" | "bluesky" | "mastodon" | null;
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
  authors(post: Element): Author[];
  links(post: Element): FeedLink[];
}

/** The Navigation API, which TypeScript's DOM library lacks. */
declare const navigation: {
  addEventListener(
    type: "currententrychange",
    listener: (event: { navigationType: string | null }) => void,
  ): void;
};
