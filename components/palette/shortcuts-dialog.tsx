import type { ReactNode } from 'react'
import { TOOL_KEYS } from '@/components/editor/tool-keys'
import { LIST_KEYS } from '@/components/list/key-hints'
import { Dialog } from '@/components/ui/dialog'
import { Key } from '@/components/ui/key'
import { useShortcutLabel } from '@/components/ui/shortcuts'

const GROUPS: Record<string, [meaning: string, keys: string][]> = {
  Anywhere: [
    ['Go to or find (outside a document’s body)', 'Mod-k'],
    ['Close a dialog, or clear a selection', 'Esc'],
  ],
  'In a list': Object.entries(LIST_KEYS).map(([key, meaning]) => [meaning, key]),
  'In the editor': [['Save', 'Mod-s'], ...Object.entries(TOOL_KEYS)],
}

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const shortcut = useShortcutLabel()
  return (
    <Dialog title="Keyboard shortcuts" size="md" onClose={onClose}>
      {/* Focusable, so that the arrow keys scroll it in a low window. */}
      <div tabIndex={0} data-autofocus className="gap-10 outline-none sm:columns-2">
        {Object.entries(GROUPS).map(([heading, shortcuts]) => (
          <section key={heading} className="break-inside-avoid pb-4">
            <h3 className="mb-1 text-xs font-medium text-faint">{heading}</h3>
            <dl>
              {shortcuts.map(([meaning, keys]) => (
                <div key={meaning} className="flex justify-between gap-4 py-1">
                  <dt>{meaning}</dt>
                  <dd className="shrink-0 text-muted">
                    <Key>{shortcut(keys)}</Key>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  )
}
