import { escapeMarkup } from '@/lib/platform/words'

interface Link {
  label: string
  url: string | null
}

export interface EmailSection {
  heading: string
  paragraphs: string[]
  links: Link[]
  action: Link | null
}

/** An email's content. Every string is plain text, and is escaped when rendered. */
export interface EmailContent {
  masthead: string
  sections: EmailSection[]
  footer: Link
}

/** A line break in an error or a name could pass for one of the email's own lines. */
const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')

export function renderText({ masthead, sections, footer }: EmailContent): string {
  const linked = ({ label, url }: Link): string => oneLine(label) + (url ? `: ${url}` : '')
  const blocks = sections.map(({ heading, paragraphs, links, action }) =>
    [
      oneLine(heading),
      paragraphs.map(oneLine).join('\n'),
      links.map((link) => `- ${linked(link)}`).join('\n'),
      action && linked(action),
    ]
      .filter(Boolean)
      .join('\n\n'),
  )
  return `${blocks.join('\n\n----\n\n')}\n\n-- \n${oneLine(masthead)}\n${linked(footer)}\n`
}

/** Styles are inline, since many mail programs drop a style sheet. Those that keep it also get the dark colours. */
const STYLES = {
  ground:
    'margin:0;padding:24px 12px;background:#f6f6f7;font:15px/1.5 system-ui,-apple-system,Helvetica,Arial,sans-serif',
  column: 'max-width:560px;margin:0 auto;overflow-wrap:anywhere',
  aside: 'margin:0 4px 12px;font-size:13px;color:#50535c',
  card: 'margin:0 0 12px;padding:20px;border:1px solid #e6e6ea;border-radius:12px;background:#ffffff',
  heading: 'margin:0;font-size:17px;line-height:1.35;color:#1a1b1f',
  copy: 'margin:8px 0 0;color:#50535c',
  list: 'margin:12px 0 0;padding-left:20px;color:#50535c',
  link: 'color:#4349c9',
  button:
    'display:inline-block;margin-top:16px;padding:9px 16px;border-radius:6px;background:#4b52d6;color:#ffffff;font-weight:600;text-decoration:none',
}

const DARK = `@media (prefers-color-scheme: dark) {
  .ground { background: #0e0f11 !important }
  .card { background: #1d1e22 !important; border-color: #292a30 !important }
  .heading { color: #ededf0 !important }
  .aside, .copy, .list { color: #b0b2bb !important }
  .link { color: #a0a6ff !important }
}`

function element(tag: string, look: keyof typeof STYLES, html: string, attributes = ''): string {
  return `<${tag} class="${look}" style="${STYLES[look]}"${attributes}>${html}</${tag}>`
}

function anchor({ label, url }: Link, look: 'link' | 'button' = 'link'): string {
  return url ? element('a', look, escapeMarkup(label), ` href="${escapeMarkup(url)}"`) : escapeMarkup(label)
}

function card({ heading, paragraphs, links, action }: EmailSection): string {
  const items = links.map((link) => `<li>${anchor(link)}</li>`).join('\n')
  const parts = [
    element('h2', 'heading', escapeMarkup(heading)),
    ...paragraphs.map((text) => element('p', 'copy', escapeMarkup(text))),
    items && element('ul', 'list', items),
    action ? anchor(action, 'button') : '',
  ]
  return element('div', 'card', parts.join('\n'))
}

export function renderHtml(title: string, { masthead, sections, footer }: EmailContent): string {
  const column = [
    element('p', 'aside', `<b>${escapeMarkup(masthead)}</b>`),
    ...sections.map(card),
    element('p', 'aside', anchor(footer)),
  ]
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeMarkup(title)}</title>
<style>${DARK}</style>
</head>
${element('body', 'ground', element('div', 'column', column.join('\n')))}
</html>`
}
