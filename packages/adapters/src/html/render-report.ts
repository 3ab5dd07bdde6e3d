import type { ManifestReport } from "@charade/application";
import style from "./page/report.css" with { type: "text" };
import routes from "./page/routes.browser.js" with { type: "text" };
import timeline from "./page/timeline.browser.js" with { type: "text" };
import { reportPage } from "./report-page.ts";

/** A browser hashes inline text with plain line feeds, whatever a checkout on Windows made of them. */
const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

/** One self-contained page. */
export const renderReport = (report: ManifestReport): string =>
  reportPage(report, { style: withLineFeeds(style), scripts: [routes, timeline].map(withLineFeeds) });
