import type { StateCommand } from '@codemirror/state'
import {
  Bold,
  Code,
  Heading2,
  Heading3,
  ImagePlus,
  Italic,
  Link,
  List,
  ListOrdered,
  Quote,
  type LucideIcon,
} from 'lucide-react'
import { Toolbar } from 'radix-ui'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import {
  insertLink,
  toggleBullets,
  toggleCode,
  toggleHeading,
  toggleMark,
  toggleNumbers,
  toggleQuote,
} from './markdown-commands'
import { useShortcutLabel } from './shortcut-label'

export const TOOLS: { label: string; icon: LucideIcon; key: string; run: StateCommand }[] = [
  { label: 'Heading', icon: Heading2, key: 'Mod-Alt-2', run: toggleHeading(2) },
  { label: 'Subheading', icon: Heading3, key: 'Mod-Alt-3', run: toggleHeading(3) },
  { label: 'Bold', icon: Bold, key: 'Mod-b', run: toggleMark('**') },
  { label: 'Italic', icon: Italic, key: 'Mod-i', run: toggleMark('*') },
  { label: 'Link', icon: Link, key: 'Mod-k', run: insertLink },
  { label: 'Code', icon: Code, key: 'Mod-e', run: toggleCode },
  { label: 'Quote', icon: Quote, key: 'Mod-Shift-9', run: toggleQuote },
  { label: 'Bulleted list', icon: List, key: 'Mod-Shift-8', run: toggleBullets },
  { label: 'Numbered list', icon: ListOrdered, key: 'Mod-Shift-7', run: toggleNumbers },
]

interface MarkdownToolbarProps {
  onCommand: (command: StateCommand) => void
  onImage: () => void
}

/** One tab stop, with the arrow keys inside it. */
export function MarkdownToolbar({ onCommand, onImage }: MarkdownToolbarProps): ReactNode {
  const shortcut = useShortcutLabel()
  return (
    <Toolbar.Root
      aria-label="Formatting"
      className="sticky top-12 z-5 flex shrink-0 flex-wrap items-center border-y bg-surface py-1 sm:gap-0.5 md:top-13 lg:top-0"
    >
      {TOOLS.map(({ label, icon: Icon, key, run }) => (
        <Toolbar.Button key={label} asChild>
          <Button
            variant="ghost"
            size="icon"
            aria-label={label}
            hint={`${label} (${shortcut(key)})`}
            onClick={() => onCommand(run)}
          >
            <Icon />
          </Button>
        </Toolbar.Button>
      ))}
      <Toolbar.Button asChild>
        <Button
          variant="ghost"
          size="icon"
          aria-label="Add an image"
          hint="Add an image, or paste or drop one"
          onClick={onImage}
        >
          <ImagePlus />
        </Button>
      </Toolbar.Button>
    </Toolbar.Root>
  )
}
