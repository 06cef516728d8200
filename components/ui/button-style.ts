import { cn } from './cn'

const VARIANTS = {
  primary: 'bg-accent-solid text-on-solid shadow-control not-aria-disabled:hover:brightness-92',
  secondary: 'border border-line-strong bg-raised text-ink shadow-control not-aria-disabled:hover:bg-hover',
  ghost: 'text-muted not-aria-disabled:hover:bg-pressed not-aria-disabled:hover:text-ink aria-expanded:bg-pressed',
  danger: 'bg-danger-solid text-on-solid shadow-control not-aria-disabled:hover:brightness-92',
}

const SIZES = { sm: 'h-7 px-2.5', md: 'h-8 px-3', lg: 'h-10 px-4 text-base', icon: 'size-8' }

export interface ButtonLook {
  variant?: keyof typeof VARIANTS
  size?: keyof typeof SIZES
  className?: string
}

export function buttonStyle({ variant = 'secondary', size = 'md', className }: ButtonLook = {}): string {
  return cn(
    'relative inline-flex shrink-0 cursor-pointer items-center justify-center gap-1.5 rounded-md text-sm font-medium',
    'whitespace-nowrap transition-[background-color,filter] select-none [&_svg]:size-4 [&_svg]:shrink-0',
    'aria-disabled:cursor-default aria-disabled:not-aria-busy:opacity-55',
    VARIANTS[variant],
    SIZES[size],
    className,
  )
}
