import '@fontsource-variable/source-serif-4'
import { useEffect, useMemo, useState, type MouseEvent, type ReactNode } from 'react'
import { renderMarkdown } from '@/lib/content/markdown/render-markdown'
import { EMPTY_LOCALE } from './draft'
import { useEditorText } from './use-editor-text'

/** A longer text takes longer to format, so it waits for a longer pause in the typing: a second for a megabyte. */
const CHARACTERS_PER_MS = 1_000

/** The page as readers will get it, from the site's own renderer and sanitizer. */
export function Preview(): ReactNode {
  const { content, locale } = useEditorText()
  const { title, summary, body } = content.locales[locale] ?? EMPTY_LOCALE
  const [shown, setShown] = useState(body)
  useEffect(() => {
    const timer = setTimeout(() => setShown(body), body.length / CHARACTERS_PER_MS)
    return () => clearTimeout(timer)
  }, [body])
  const html = useMemo(() => ({ __html: renderMarkdown(shown) }), [shown])

  if (!title && !body) return <p className="p-8 pt-11 text-center text-faint">The page appears here as you write.</p>
  return (
    <article
      lang={locale}
      dir="auto"
      className="mx-auto prose max-w-3xl px-4 pt-6 pb-24 font-['Source_Serif_4_Variable',serif] text-[1.0625rem]/7 wrap-break-word md:px-6 lg:px-8 lg:pt-8 prose-code:font-normal prose-code:before:content-none prose-code:after:content-none prose-pre:whitespace-pre-wrap prose-table:block prose-table:overflow-x-auto prose-img:rounded-md"
    >
      <header className="not-prose">
        <p className="text-[1.875rem]/9 font-semibold tracking-tight">{title}</p>
        {summary && <p className="mt-3 text-xl text-muted">{summary}</p>}
        {content.byline && <p className="mt-3 font-sans text-sm text-muted">{content.byline}</p>}
        {/* eslint-disable-next-line @next/next/no-img-element -- The optimizer would cache an image that is private. */}
        {content.leadImage?.includes('/') && <img src={content.leadImage} alt="" className="mt-6 w-full rounded-md" />}
      </header>
      <div className="mt-6" onClick={openInNewTab} dangerouslySetInnerHTML={html} />
    </article>
  )
}

function openInNewTab(event: MouseEvent): void {
  const link = event.target instanceof Element && event.target.closest('a')
  if (!link || !link.href) return
  event.preventDefault()
  window.open(link.href, '_blank', 'noopener,noreferrer')
}
