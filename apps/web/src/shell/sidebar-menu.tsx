import { type ReactNode, useId } from "react";

interface SidebarMenuProps {
  name: "project" | "account";
  label: string;
  button: ReactNode;
  /** Links and buttons. Using one closes the menu. */
  children: ReactNode;
}

/** The browser's own popover: a positioning library would be a tenth of the first view's script. */
export function SidebarMenu({ name, label, button, children }: SidebarMenuProps) {
  const id = useId();
  return (
    <>
      <button type="button" className={`plain sidebar-item sidebar-${name}`} aria-label={label} popoverTarget={id}>
        {button}
      </button>
      <nav
        id={id}
        popover="auto"
        className={`panel menu menu-${name}`}
        aria-label={label}
        onClickCapture={({ currentTarget }) => currentTarget.hidePopover()}
      >
        {children}
      </nav>
    </>
  );
}
