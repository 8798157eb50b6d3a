import "./page.css";

export function App() {
  return <main class="layout" />;
}
