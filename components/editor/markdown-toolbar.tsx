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
import { useShortcutLabel } from '@/components/ui/shortcuts'
import {
  insertLink,
  toggleBullets,
  toggleCode,
  toggleHeading,
  toggleMark,
  toggleNumbers,
  toggleQuote,
} from './markdown-commands'
import { TOOL_KEYS } from './tool-keys'

const COMMANDS: { label: keyof typeof TOOL_KEYS; icon: LucideIcon; run: StateCommand }[] = [
  { label: 'Heading', icon: Heading2, run: toggleHeading(2) },
  { label: 'Subheading', icon: Heading3, run: toggleHeading(3) },
  { label: 'Bold', icon: Bold, run: toggleMark('**') },
  { label: 'Italic', icon: Italic, run: toggleMark('*') },
  { label: 'Link', icon: Link, run: insertLink },
  { label: 'Code', icon: Code, run: toggleCode },
  { label: 'Quote', icon: Quote, run: toggleQuote },
  { label: 'Bulleted list', icon: List, run: toggleBullets },
  { label: 'Numbered list', icon: ListOrdered, run: toggleNumbers },
]

export const TOOLS = COMMANDS.map((tool) => ({ ...tool, key: TOOL_KEYS[tool.label] }))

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
