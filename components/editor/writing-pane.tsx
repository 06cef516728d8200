import { useId, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { LocaleContent } from '@/lib/content/documents/content'
import { suggestPath } from '@/lib/content/documents/suggest-path'
import { ProblemNote } from './detail-field'
import { EMPTY_LOCALE, withLocale } from './draft'
import { MarkdownEditor } from './markdown-editor'
import { PageDetails } from './page-details'
import { useEditorText } from './use-editor-text'

export function WritingPane(): ReactNode {
  const { document, content, locale, locales, edit, readOnly, mayEdit } = useEditorText()
  const text = content.locales[locale] ?? EMPTY_LOCALE

  function write(change: Partial<LocaleContent>): void {
    edit((latest) => {
      const before = latest.locales[locale] ?? EMPTY_LOCALE
      const after = { ...before, ...change }
      // Until a new document's path is typed by hand, it follows the title.
      const follows = !document && locale === locales[0] && latest.path === suggestPath(before.title)
      return { ...withLocale(latest, locale, after), path: follows ? suggestPath(after.title) : latest.path }
    })
  }

  function leaveTitle(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
    event.preventDefault()
    window.document.querySelector<HTMLElement>('.cm-content')?.focus()
  }

  return (
    <div className="mx-auto flex min-h-full w-full max-w-3xl flex-col px-4 pt-6 md:px-6 lg:px-8 lg:pt-8">
      <BareText
        field="title"
        aria-label="Title"
        placeholder="Title"
        autoFocus={!document}
        value={text.title}
        onChange={(event) => write({ title: event.target.value.replace(/[\r\n]+/g, ' ') })}
        onKeyDown={leaveTitle}
        className="text-[1.75rem]/9 font-semibold tracking-tight"
      />
      <BareText
        field="summary"
        aria-label="Summary"
        placeholder={mayEdit ? 'Add a summary, for lists and feeds' : 'No summary'}
        value={text.summary ?? ''}
        onChange={(event) => write({ summary: event.target.value })}
        className="mt-2 text-lg text-muted"
      />
      <PageDetails />
      <MarkdownEditor
        key={locale}
        lang={locale}
        value={text.body}
        readOnly={readOnly}
        onChange={(body) => write({ body })}
      />
    </div>
  )
}

/** A field that looks like the text that it holds, and grows with it. */
function BareText({ field, className, ...rest }: ComponentProps<'textarea'> & { field: string }): ReactNode {
  const { locale, problems, readOnly } = useEditorText()
  const problem = problems.find((each) => each.field === `locales.${locale}.${field}`)
  const noteId = useId()
  return (
    <>
      <textarea
        {...rest}
        rows={1}
        dir="auto"
        lang={locale}
        readOnly={readOnly}
        aria-invalid={problem && true}
        aria-describedby={problem && noteId}
        className={cn(
          'field-sizing-content w-full shrink-0 resize-none wrap-anywhere outline-none placeholder:text-faint',
          className,
        )}
      />
      <ProblemNote id={noteId} problem={problem} />
    </>
  )
}
