import { Check, Ellipsis, type LucideIcon } from 'lucide-react'
import Link from 'next/link'
import { DropdownMenu as Primitive } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'
import { Button } from './button'
import { cn } from './cn'

const ITEM_STYLE = cn(
  'data-highlighted:bg-pressed flex cursor-pointer items-start gap-2 rounded-md px-2 py-1.5 outline-none select-none',
  'aria-disabled:text-faint aria-disabled:cursor-default [&>svg]:mt-0.5 [&>svg]:size-4 [&>svg]:shrink-0',
)

interface MenuProps extends Pick<Primitive.DropdownMenuContentProps, 'align' | 'side' | 'children'> {
  trigger: ReactElement
}

export function Menu({ trigger, align = 'end', ...rest }: MenuProps): ReactNode {
  return (
    // Not modal, so that a dialog opened from an item does not fight the closing menu for the focus and the pointer.
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          {...rest}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="overlay max-h-(--radix-popper-available-height) max-w-80 min-w-52 overflow-y-auto p-1"
        />
      </Primitive.Portal>
    </Primitive.Root>
  )
}

/** The actions on one thing, behind a button with three dots. */
export function ActionsMenu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const trigger = (
    <Button variant="ghost" size="icon" aria-label={label}>
      <Ellipsis />
    </Button>
  )
  return <Menu trigger={trigger}>{children}</Menu>
}

interface ItemProps {
  icon?: LucideIcon
  children: ReactNode
}

interface MenuItemProps extends ItemProps {
  onSelect: () => void
  destructive?: boolean
  /** Why it cannot be chosen, shown under its name. */
  unavailable?: string | false | null
}

export function MenuItem({ icon: Icon, onSelect, destructive, unavailable, children }: MenuItemProps): ReactNode {
  return (
    <Primitive.Item
      aria-disabled={Boolean(unavailable) || undefined}
      onSelect={unavailable ? (event) => event.preventDefault() : () => onSelect()}
      className={cn(ITEM_STYLE, destructive && 'text-danger')}
    >
      {Icon && <Icon className="opacity-70" />}
      <span className="min-w-0">
        {children}
        {unavailable && <span className="block text-xs">{unavailable}</span>}
      </span>
    </Primitive.Item>
  )
}

export function MenuLink({
  icon: Icon,
  href,
  current,
  target,
  children,
}: ItemProps & { href: string; current?: boolean; target?: '_blank' }): ReactNode {
  return (
    <Primitive.Item asChild className={ITEM_STYLE}>
      <Link href={href} target={target} prefetch={false} aria-current={current}>
        {Icon && <Icon className="opacity-70" />}
        <span className="grow truncate">{children}</span>
        {current && <Check />}
      </Link>
    </Primitive.Item>
  )
}

interface MenuChoicesProps<Value extends string> {
  label: string
  value: Value
  choices: readonly { value: Value; label: string; icon?: LucideIcon }[]
  onChange: (value: Value) => void
}

export function MenuChoices<Value extends string>({
  label,
  value,
  choices,
  onChange,
}: MenuChoicesProps<Value>): ReactNode {
  return (
    <Primitive.RadioGroup value={value} aria-label={label}>
      <MenuLabel>{label}</MenuLabel>
      {choices.map(({ icon: Icon, ...choice }) => (
        <Primitive.RadioItem
          key={choice.value}
          value={choice.value}
          onSelect={() => onChange(choice.value)}
          className={ITEM_STYLE}
        >
          {Icon && <Icon className="opacity-70" />}
          <span className="grow">{choice.label}</span>
          {choice.value === value && <Check />}
        </Primitive.RadioItem>
      ))}
    </Primitive.RadioGroup>
  )
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Primitive.Label className="truncate px-2 py-1.5 text-xs font-medium text-faint">{children}</Primitive.Label>
}

export function MenuSeparator(): ReactNode {
  return <Primitive.Separator className="-mx-1 my-1 h-px bg-line" />
}
