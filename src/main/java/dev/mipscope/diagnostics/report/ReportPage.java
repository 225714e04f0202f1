package dev.mipscope.diagnostics.report;

import java.util.ArrayList;
import java.util.List;

/** A report as one HTML file, with no script and nothing to fetch. */
final class ReportPage {
    private final String subject;
    private final String headline;
    private final Html opening;
    private final List<Html> links = new ArrayList<>();
    private final List<Html> sections = new ArrayList<>();

    /**
     * Starts a page.
     *
     * @param subject what the report is on, such as a scene or a trace
     * @param opening what stands between the headline and the links to the sections
     */
    ReportPage(String subject, String headline, Html opening) {
        this.subject = subject;
        this.headline = headline;
        this.opening = opening;
    }

    /** Adds a section, unless it is empty. */
    ReportPage section(String id, String title, Html content) {
        if (!content.isEmpty()) {
            links.add(Html.of("<a href=\"#%s\">%s</a>", id, title));
            sections.add(Html.of("<section id=\"%s\"><h2>%s</h2>\n%s</section>\n", id, title, content));
        }
        return this;
    }

    @Override
    public String toString() {
        return Html.of(
                        """
                        <!DOCTYPE html>
                        <html lang="en">
                        <head>
                        <meta charset="utf-8">
                        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
                        <meta name="viewport" content="width=device-width, initial-scale=1">
                        <title>Mipscope report on %s</title>
                        <style>
                        %s</style>
                        </head>
                        <body>
                        <header>
                        <p class="note">Mipscope report on <bdi>%s</bdi></p>
                        <h1>%s</h1>
                        %s<nav>%s</nav>
                        </header>
                        <main>
                        %s</main>
                        </body>
                        </html>
                        """,
                        subject, Stylesheet.CSS, subject, headline.replace(" MB", "\u00A0MB"), opening, links, sections)
                .toString();
    }
}
