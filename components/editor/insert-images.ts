import { StateEffect, StateField, type Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { filesOf, type UploadImage } from './use-image-upload'

const reserve = StateEffect.define<[symbol, number]>()

/** Where each upload will land. Kept outside the text, so that a save or a reload meanwhile holds no placeholder. */
const places = StateField.define<[symbol, number][]>({
  create: () => [],
  update: (held, { changes, effects }) => [
    ...held.map(([key, at]): [symbol, number] => [key, changes.mapPos(at, -1)]),
    ...effects.flatMap((effect) => (effect.is(reserve) ? [effect.value] : [])),
  ],
})

export interface ImageTarget {
  upload: UploadImage
  /** Takes the Markdown of images that arrive after their editor has closed. */
  append: (markdown: string) => void
}

/** Uploads images and inserts their Markdown at `at`. Gives whether all of them were added. */
export async function insertImages(view: EditorView, at: number, files: File[], target: ImageTarget): Promise<boolean> {
  const key = Symbol()
  view.dispatch({ effects: reserve.of([key, at]) })
  const urls = await Promise.all(files.map(target.upload))
  const markdown = files
    .flatMap(({ name }, index) => (urls[index] ? `![${altOf(name)}](${urls[index]})` : []))
    .join('\n\n')
  if (markdown && view.dom.isConnected) insertAt(view, key, markdown)
  else if (markdown) target.append(markdown)
  return urls.every(Boolean)
}

function insertAt(view: EditorView, key: symbol, markdown: string): void {
  const { doc, selection } = view.state
  const from = view.state.field(places).find(([each]) => each === key)?.[1] ?? doc.length
  const breaks = ['\n\n', '\n', ''].find((each) => doc.sliceString(Math.max(0, from - 2), from).endsWith(each)) ?? ''
  const before = from === 0 ? '' : '\n\n'.slice(breaks.length)
  const insert = `${before}${markdown}\n\n`
  const caret = selection.main.head === from ? { anchor: from + insert.length } : undefined
  view.dispatch({ changes: { from, insert }, selection: caret, userEvent: 'input' })
}

/** Makes alt text of a file's name, without what Markdown would read as syntax. */
function altOf(name: string): string {
  return name
    .replace(/\.\w+$/, '')
    .replace(/[[\]\\<>*`_\s-]+/g, ' ')
    .trim()
}

export function acceptImages(onFiles: (view: EditorView, at: number, files: File[]) => void): Extension {
  function take(view: EditorView, at: number | null, files: File[]): boolean {
    if (files.length > 0 && !view.state.readOnly) onFiles(view, at ?? view.state.selection.main.head, files)
    return files.length > 0
  }
  return [
    places,
    EditorView.domEventHandlers({
      paste: (event, view) => take(view, null, filesOf(event.clipboardData)),
      drop: (event, view) => take(view, view.posAtCoords(event), filesOf(event.dataTransfer)),
    }),
  ]
}
