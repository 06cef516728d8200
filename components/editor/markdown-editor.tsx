import { Compartment, EditorState, Transaction, type StateCommand } from '@codemirror/state'
import { EditorView, placeholder } from '@codemirror/view'
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react'
import { withLocale } from './draft'
import { acceptImages, insertImages } from './insert-images'
import { MARKDOWN_SETUP } from './markdown-setup'
import { MarkdownToolbar } from './markdown-toolbar'
import { trackUpload } from './uploads'
import { useEditorText } from './use-editor-text'
import { pickImages, useImageUpload } from './use-image-upload'

interface MarkdownEditorProps {
  value: string
  lang: string
  readOnly: boolean
  onChange: (value: string) => void
}

const access = new Compartment()

export function MarkdownEditor({ value, lang, readOnly, onChange }: MarkdownEditorProps): ReactNode {
  const { mayEdit, edit } = useEditorText()
  const upload = useImageUpload()
  const host = useRef<HTMLDivElement>(null)
  const view = useRef<EditorView>(null)
  /** The text that the view is known to hold, which tells a change made elsewhere from the echo of one made here. */
  const held = useRef(value)

  const report = useEffectEvent(({ doc }: EditorState) => {
    // CodeMirror drops the carriage returns of an imported text, which would make every line of it differ.
    held.current = doc.sliceString(0, doc.length, held.current.includes('\r\n') ? '\r\n' : '\n')
    onChange(held.current)
  })

  function addImages(target: EditorView, at: number, files: File[]): void {
    const append = (markdown: string): void =>
      edit((latest) => {
        const text = latest.locales[lang]
        return withLocale(latest, lang, text && { ...text, body: `${text.body}\n\n${markdown}\n` })
      })
    trackUpload(insertImages(target, at, files, { upload, append }))
  }
  const onFiles = useEffectEvent(addImages)

  useEffect(() => {
    const created = new EditorView({
      parent: host.current ?? undefined,
      doc: held.current,
      extensions: [
        MARKDOWN_SETUP,
        access.of([]),
        acceptImages((...given) => onFiles(...given)),
        EditorView.contentAttributes.of({
          'aria-label': 'Body',
          lang,
          dir: 'auto',
          spellcheck: 'true',
          autocapitalize: 'sentences',
        }),
        EditorView.updateListener.of(({ transactions, state }) => {
          if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) report(state)
        }),
      ],
    })
    view.current = created
    return () => created.destroy()
  }, [lang])

  useEffect(() => {
    const extension = readOnly
      ? [
          EditorState.readOnly.of(true),
          EditorState.changeFilter.of((each) => each.annotation(Transaction.remote) === true),
        ]
      : placeholder('Write in Markdown')
    view.current?.dispatch({ effects: access.reconfigure(extension) })
  }, [readOnly, lang])

  useLayoutEffect(() => {
    if (value === held.current) return
    held.current = value
    view.current?.dispatch({
      changes: { from: 0, to: view.current.state.doc.length, insert: value },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    })
  }, [value])

  function run(command: StateCommand): void {
    if (!view.current) return
    command(view.current)
    view.current.focus()
  }

  function pick(): void {
    pickImages({ multiple: true }, (files) => {
      if (view.current) addImages(view.current, view.current.state.selection.main.head, files)
      view.current?.focus()
    })
  }

  return (
    <>
      {mayEdit ? <MarkdownToolbar onCommand={run} onImage={pick} /> : <hr />}
      <div ref={host} className="flex grow flex-col text-[0.9375rem]/6.5 pointer-coarse:text-lg/6.5" />
    </>
  )
}
