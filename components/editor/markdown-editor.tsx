import { Compartment, EditorState, Transaction, type StateCommand } from '@codemirror/state'
import { EditorView, placeholder } from '@codemirror/view'
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react'
import { MARKDOWN_SETUP } from './markdown-setup'
import { MarkdownToolbar } from './markdown-toolbar'
import { useSession } from './use-session'

interface MarkdownEditorProps {
  value: string
  lang: string
  readOnly: boolean
  onChange: (value: string) => void
}

const access = new Compartment()

export function MarkdownEditor({ value, lang, readOnly, onChange }: MarkdownEditorProps): ReactNode {
  const { mayEdit } = useSession()
  const host = useRef<HTMLDivElement>(null)
  const view = useRef<EditorView>(null)
  /** The text that the view is known to hold, which tells a change made elsewhere from the echo of one made here. */
  const held = useRef(value)

  const report = useEffectEvent(({ doc }: EditorState) => {
    // CodeMirror drops the carriage returns of an imported text, which would make every line of it differ.
    held.current = doc.sliceString(0, doc.length, held.current.includes('\r\n') ? '\r\n' : '\n')
    onChange(held.current)
  })

  useEffect(() => {
    const created = new EditorView({
      parent: host.current ?? undefined,
      doc: held.current,
      extensions: [
        MARKDOWN_SETUP,
        access.of([]),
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

  return (
    <>
      {mayEdit ? <MarkdownToolbar onCommand={run} /> : <hr />}
      <div ref={host} className="flex grow flex-col text-[0.9375rem]/6.5 pointer-coarse:text-lg/6.5" />
    </>
  )
}
