import { UnfoldVertical } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import type { DiffPiece } from '@/lib/content/diff/diff-text'
import { plural } from '@/lib/platform/words'
import { fold } from './fold'

const PIECES_AT_ONCE = 1_500

export const TEXT_STYLE = 'text-base wrap-anywhere whitespace-pre-wrap'
export const ADDED_STYLE = 'rounded-xs bg-success-soft text-success underline decoration-2 underline-offset-3'
export const REMOVED_STYLE = 'rounded-xs bg-danger-soft text-danger line-through'

export function TextDiff({ pieces, lang }: { pieces: DiffPiece[]; lang?: string }): ReactNode {
  const [shown, setShown] = useState(PIECES_AT_ONCE)
  const more = pieces.slice(shown).filter(({ kind }) => kind !== 'same').length
  return (
    <div lang={lang} dir="auto" className={TEXT_STYLE}>
      {pieces.slice(0, more > 0 ? shown : undefined).map(({ kind, text }, index) => {
        if (kind !== 'same') return <Change key={index} kind={kind} text={text} />
        return <Unchanged key={index} text={text} first={index === 0} last={index === pieces.length - 1} />
      })}
      {more > 0 && (
        <Button className="mt-2 flex" onClick={() => setShown(shown + PIECES_AT_ONCE)}>
          Show more ({plural(more, 'change')} left)
        </Button>
      )}
    </div>
  )
}

function Change({ kind, text }: DiffPiece): ReactNode {
  const Tag = kind === 'added' ? 'ins' : 'del'
  // Most screen readers announce neither element, and a change of line breaks alone would have nothing to colour.
  return (
    <>
      <span className="sr-only select-none">{kind === 'added' ? ' Added: ' : ' Removed: '}</span>
      <Tag className={kind === 'added' ? ADDED_STYLE : `${REMOVED_STYLE} me-0.5`}>
        {text.trim() ? text : text.replaceAll('\n', '↵\n')}
      </Tag>
      <span className="sr-only select-none"> End of change. </span>
    </>
  )
}

function Unchanged({ text, first, last }: { text: string; first: boolean; last: boolean }): ReactNode {
  const [open, setOpen] = useState(false)
  const folded = fold(text, { first, last })
  if (!folded) return text
  return (
    <>
      {folded.head}
      <button
        type="button"
        lang="en"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="my-1.5 flex w-full cursor-pointer items-center justify-center gap-1.5 rounded-md bg-hover py-0.5 text-xs text-muted hover:bg-pressed"
      >
        <UnfoldVertical className="size-3.5" />
        {open ? 'Fold' : 'Show'} unchanged text
      </button>
      {open && folded.hidden}
      {folded.tail}
    </>
  )
}
