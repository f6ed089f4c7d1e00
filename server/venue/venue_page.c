#include "server/venue/venue_page.h"

#include "shared/base/require.h"
#include "shared/platform/markup_text.h"

static int people_in(const Listing *match)
{
    return match->advert.players - match->advert.bots;
}

static bool has_seat(const Listing *match)
{
    return people_in(match) < match->advert.max_clients;
}

const Listing *venue_choose(const Directory *matches)
{
    const Listing *best = NULL;
    for (int i = 0; i < matches->count; i++) {
        const Listing *match = &matches->listings[i];
        if (has_seat(match) && !match->advert.needs_password &&
            (best == NULL || people_in(match) > people_in(best))) {
            best = match;
        }
    }
    return best;
}

static void write_row(const Listing *match, FILE *out)
{
    (void)fprintf(out, "<li><a href=\"http://%s/\"><b>", address_text(match->address).text);
    markup_write_text(match->advert.name, out);
    (void)fputs("</b><span>", out);
    markup_write_text(match->advert.mode, out);
    (void)fputs(" on ", out);
    markup_write_text(match->advert.map, out);
    (void)fprintf(out, ", %d of %d seats%s%s</span></a>\n", people_in(match),
                  match->advert.max_clients, has_seat(match) ? "" : ", full",
                  match->advert.needs_password ? ", password" : "");
}

char *venue_page_make(const Directory *matches)
{
    char *page = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&page, &size);
    REQUIRE(out != NULL);
    (void)fputs(
        "<!doctype html><html lang=en><meta charset=utf-8><title>Sightline</title>\n"
        "<meta name=viewport content='width=device-width'><meta http-equiv=refresh content=5>\n"
        "<link rel=icon href=data:,><style>body{font:18px system-ui;background:#070a14;"
        "color:#eef3ff;max-width:34em;margin:2em auto;padding:0 1em}ul{padding:0;list-style:none}"
        "a{display:block;margin:.5em 0;padding:.8em 1em;border-radius:10px;background:#1b2540;"
        "color:inherit;text-decoration:none}span{display:block;color:#97a6cc}"
        "#play{background:#5ce1ff;color:#070a14;font-weight:bold;text-align:center}</style>\n"
        "<h1>Sightline</h1>\n",
        out);
    (void)fputs(venue_choose(matches) != NULL
                    ? "<a id=play href=/play>Play now</a>\n<ul>\n"
                    : "<p>No open match has a free seat just now.\n<ul>\n",
                out);
    for (int i = 0; i < matches->count; i++) {
        write_row(&matches->listings[i], out);
    }
    (void)fputs("</ul>\n", out);
    REQUIRE(fclose(out) == 0);
    return page;
}
