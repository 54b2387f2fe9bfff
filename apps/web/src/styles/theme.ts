import { createTheme } from "@mantine/core";

const closable = { closeButtonProps: { "aria-label": "Dismiss" }, transitionProps: { duration: 0 } };

export const theme = createTheme({
  fontFamily: "var(--sans)",
  fontFamilyMonospace: "var(--mono)",
  fontSizes: { xs: "0.8125rem", sm: "0.875rem", md: "0.875rem" },
  defaultRadius: 6,
  cursorType: "pointer",
  respectReducedMotion: true,
  primaryColor: "pine",
  primaryShade: { light: 7, dark: 6 },
  colors: {
    pine: [
      "#e7f4f1",
      "#cde8e3",
      "#a3d5cd",
      "#74bfb4",
      "#4ba89b",
      "#2b8e82",
      "#17776c",
      "#0f655c",
      "#0c524b",
      "#0a403b",
    ],
    dark: [
      "#e4e9e7",
      "#c2cbc8",
      "#9ba7a3",
      "#8a9793",
      "#34403e",
      "#26302f",
      "#1b2322",
      "#171e1d",
      "#111716",
      "#0c1110",
    ],
  },
  components: {
    Button: { defaultProps: { size: "xs", variant: "default" } },
    Modal: { defaultProps: { ...closable, overlayProps: { backgroundOpacity: 0.45 } } },
    Drawer: { defaultProps: { ...closable, overlayProps: { backgroundOpacity: 0.3 } } },
    InputWrapper: {
      defaultProps: { inputWrapperOrder: ["label", "input", "description", "error"], withAsterisk: false },
    },
  },
});
