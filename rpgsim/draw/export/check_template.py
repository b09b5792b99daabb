"""The frame and the style of the page that `check_page.py` fills in."""

from string import Template

PAGE = Template("""\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>$title: check</title>
<style>
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --text: #1c1f26; --quiet: #596174; --line: #d9dce4; }
.error { --tone: #c0341d; }
.warning { --tone: #935a00; }
.note { --tone: #1a66b0; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #181a20; --card: #21242c; --text: #e9ecf2; --quiet: #a0a8b8; --line: #3a3f4d; }
  .error { --tone: #ff7a5c; }
  .warning { --tone: #ffa626; }
  .note { --tone: #60c2ff; }
}
body { max-width: 62rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; background: var(--page); color: var(--text);
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.8rem; }
h2 { margin: 2rem 0 .5rem; font-size: 1.1rem; }
h3 { margin: 0; font-size: 1rem; }
a { color: inherit; }
h3 a, code, ul, footer { color: var(--quiet); font-size: .875rem; font-weight: normal; text-decoration: none; }
.headline { margin: .25rem 0; font-size: 1.2rem; }
ul { margin: 0 0 1rem; padding-left: 1.1rem; }
table { border-collapse: collapse; }
td { padding: .25rem 1.25rem .25rem 0; border-bottom: 1px solid var(--line); }
td:last-child { padding-right: 0; text-align: right; white-space: nowrap; }
label { margin-right: 1.25rem; white-space: nowrap; }
.badge { padding: .05rem .5rem; border: 1px solid; border-radius: 1rem; color: var(--tone); font-size: .8rem;
  font-weight: 600; text-transform: capitalize; white-space: nowrap; }
article { display: flex; flex-wrap: wrap; gap: 1rem; align-items: flex-start; margin: .75rem 0; padding: 1rem;
  border: 1px solid var(--line); border-left: 4px solid var(--tone); border-radius: 6px; background: var(--card);
  break-inside: avoid; scroll-margin-top: 3rem; }
article:target { outline: 2px solid var(--tone); }
article img { max-width: 100%; height: auto; border-radius: 4px; }
article div { flex: 1 1 18rem; }
.fix { padding: .5rem .75rem; border-radius: 4px; background: var(--page); }
body:has(#show-error:not(:checked)) section.error,
body:has(#show-warning:not(:checked)) section.warning,
body:has(#show-note:not(:checked)) section.note { display: none; }
footer { margin-top: 3rem; }
@media print { .filters { display: none; } }
</style>
</head>
<body>
<header>
<h1>$title</h1>
<p class="headline">$headline</p>
<ul>$remarks</ul>
$contents
</header>
<main>
$sections
</main>
<footer>Made by <code>rpgsim check</code>. Places are x,y as the editor's status bar shows them. A clean result does not
replace a playtest.</footer>
</body>
</html>
""")
