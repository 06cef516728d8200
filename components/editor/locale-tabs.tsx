import { CircleAlert, Copy, Eye, Languages, Plus, Trash2 } from 'lucide-react'
import dynamic from 'next/dynamic'
import { useRef, useState, type ReactNode, type UIEvent } from 'react'
import { useDesk } from '@/components/data/desk'
import { localeName, LocaleName } from '@/components/diff/locale-name'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu'
import { Tabs } from '@/components/ui/tabs'
import type { LocaleContent } from '@/lib/content/documents/content'
import { EMPTY_LOCALE, withLocale } from './draft'
import { offerUndo } from './offer-undo'
import { useEditorText } from './use-editor-text'
import { WritingPane } from './writing-pane'

// The Markdown renderer and sanitizer are the editor's largest download, and typing need not wait for them.
const Preview = dynamic(() => import('./preview').then((module) => module.Preview), { ssr: false })

/** One locale at a time. The preview is beside the text in a wide window, and takes its place in a narrow one. */
export function LocaleTabs(): ReactNode {
  const { locales, locale, showLocale, problems, mayEdit, correcting } = useEditorText()
  const [beside, setBeside] = useState(true)
  const [instead, setInstead] = useState(!mayEdit)
  const preview = useRef<HTMLElement>(null)

  function followScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent): void {
    const pane = preview.current
    pane?.scrollTo({ top: (scrollTop / (scrollHeight - clientHeight)) * (pane.scrollHeight - pane.clientHeight) })
  }

  const tabs = locales.map((value) => ({
    value,
    label: (
      <>
        <LocaleName locale={value} />
        {problems.some((problem) => problem.locale === value) && (
          <CircleAlert role="img" aria-label="has a problem" className="size-3.5 text-danger" />
        )}
      </>
    ),
  }))
  const aside = (
    <div className="flex gap-1">
      {mayEdit && !correcting && <LocaleMenu />}
      <PreviewToggle on={beside} onChange={setBeside} className="max-lg:hidden" />
      <PreviewToggle on={instead} onChange={setInstead} className="lg:hidden" />
    </div>
  )
  return (
    <Tabs label="Locales" value={locale} tabs={tabs} onChange={showLocale} aside={aside} className="px-4 md:px-6">
      <div className="flex min-h-0 grow">
        <div
          onScroll={followScroll}
          className={cn('relative min-w-0 flex-1 lg:overflow-y-auto', instead && 'max-lg:hidden')}
        >
          <WritingPane />
        </div>
        <section
          ref={preview}
          aria-label="Preview"
          tabIndex={0}
          className={cn(
            'min-w-0 flex-1 bg-ground/50 -outline-offset-2 lg:overflow-y-auto lg:border-l',
            !beside && 'lg:hidden',
            !instead && 'max-lg:hidden',
          )}
        >
          {(beside || instead) && <Preview key={locale} />}
        </section>
      </div>
    </Tabs>
  )
}

function PreviewToggle(props: { on: boolean; onChange: (on: boolean) => void; className: string }): ReactNode {
  return (
    <Button
      variant="ghost"
      size="sm"
      aria-pressed={props.on}
      onClick={() => props.onChange(!props.on)}
      className={cn('aria-pressed:bg-pressed aria-pressed:text-ink', props.className)}
    >
      <Eye />
      Preview
    </Button>
  )
}

function LocaleMenu(): ReactNode {
  const { content, locales, locale, edit, showLocale } = useEditorText()
  const others = useDesk().workspace.locales.filter((tag) => tag !== locale)
  const source = content.locales[locale] ?? EMPTY_LOCALE
  if (others.length === 0 && locales.length === 1) return null

  function put(tag: string, value: LocaleContent | undefined): void {
    const before = content.locales[tag]
    edit((latest) => withLocale(latest, tag, value))
    showLocale(tag)
    if (!before) return
    offerUndo(`${localeName(tag)} ${value ? 'replaced' : 'removed'}`, () =>
      edit((latest) => withLocale(latest, tag, before)),
    )
  }

  const trigger = (
    <Button variant="ghost" size="sm">
      <Languages />
      Locales
    </Button>
  )
  return (
    <Menu trigger={trigger}>
      {others
        .filter((tag) => !locales.includes(tag))
        .map((tag) => (
          <MenuItem key={tag} icon={Plus} onSelect={() => put(tag, EMPTY_LOCALE)}>
            Add {localeName(tag)}
          </MenuItem>
        ))}
      {others.map((tag) => (
        <MenuItem
          key={tag}
          icon={Copy}
          onSelect={() => put(tag, { ...source, fields: content.locales[tag]?.fields ?? source.fields })}
        >
          Copy {localeName(locale)} {locales.includes(tag) ? 'over' : 'to'} {localeName(tag)}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem
        icon={Trash2}
        destructive
        unavailable={locales.length === 1 && 'A document needs at least one locale.'}
        onSelect={() => put(locale, undefined)}
      >
        Remove {localeName(locale)}
      </MenuItem>
    </Menu>
  )
}
