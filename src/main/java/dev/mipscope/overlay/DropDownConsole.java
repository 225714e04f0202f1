package dev.mipscope.overlay;

import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.command.Candidate;
import dev.mipscope.console.command.Completion;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The drop-down console's state and line editing, independent of any window or GPU. It collects all output from its
 * creation on, and ignores input while it is closed. Owned by the frame thread.
 */
public final class DropDownConsole {
    private static final int SCROLLBACK_LINES = 5000;

    /** Where the painter last put the console, in pixels. The newest row in view ends at {@code rowsBottom}. */
    record Layout(int left, int rowsBottom, int bottom, int cellWidth, int lineHeight) {}

    Layout layout = new Layout(0, 0, 0, 1, 1);
    final InputLine input = new InputLine();
    final Scrollback scrollback = new Scrollback(SCROLLBACK_LINES);

    private final Notices notices = new Notices();
    private final Console console;
    private final History history;
    private @Nullable CompletionMenu menu;
    private boolean open;
    private boolean tall;
    private boolean hasResizeKey = true;
    /** Whether the latest command line was typed here. Any thread that prints may set it. */
    private volatile boolean lastCommandTypedHere;
    /**
     * A snapshot of the history from when the user started browsing it. {@link #draft} is what they had typed by then.
     */
    private List<String> recalled = List.of();

    private String draft = "";

    /** How many lines back in the history the input line is; 0 is the line being typed. */
    private int stepsBack;

    public DropDownConsole(Console console, History history) {
        this.console = console;
        this.history = history;
        console.output().addSink(this::show);
    }

    public Notices notices() {
        return notices;
    }

    public void toggle() {
        open = !open;
    }

    /** Switches between half the window and all of it. A closed console opens at the full height. */
    public void toggleHeight() {
        tall = !open || !tall;
        open = true;
    }

    /** Leaves the resize key out of the input line's hint, for a host that binds no key to {@link #toggleHeight}. */
    public void omitResizeKey() {
        hasResizeKey = false;
    }

    /** Returns what an empty input line shows. */
    String hint() {
        return "Help lists the commands. Tab completes, PageUp scrolls" + (hasResizeKey ? ", Ctrl+` resizes." : ".");
    }

    boolean isTall() {
        return tall;
    }

    public boolean isOpen() {
        return open;
    }

    public void type(int codePoint) {
        if (open) {
            menu = null;
            input.insert(Character.toString(codePoint));
        }
    }

    /** Inserts text. Complete lines are run, and the rest stays in the input line. */
    public void paste(String text) {
        if (!open) {
            return;
        }
        menu = null;
        String[] lines = text.split("\r\n|\r|\n", -1);
        StringBuilder complete = new StringBuilder();
        for (int i = 0; i < lines.length - 1; i++) {
            input.insert(lines[i]);
            complete.append(input.text()).append('\n');
            input.set("");
        }
        input.insert(lines[lines.length - 1]);
        if (lines.length > 1) {
            run(complete.toString());
        }
    }

    /** Scrolls the output; positive is towards older lines, as a wheel turned away from the user is. */
    public void scroll(int lines) {
        if (open) {
            scrollback.scroll(lines);
        }
    }

    /** Returns whether the console covers a row of the window's pixels. */
    public boolean covers(int y) {
        return open && y < layout.bottom();
    }

    /** Starts a selection at a pixel. A second click in a row selects the word there, and a third the line. */
    public void startSelection(int x, int y, int clicks) {
        TextSelection.Place place = placeAt(clicks > 1 ? x - layout.cellWidth() / 2 : x, y);
        scrollback.select(new TextSelection(place, place));
        if (clicks > 1) {
            scrollback.selectAround(place, clicks > 2);
        }
    }

    /** Extends the selection to a pixel, and scrolls by a row if that is above or below the console. */
    public void extendSelection(int x, int y) {
        TextSelection selection = scrollback.selection();
        if (selection != null) {
            scrollback.scroll(y <= 0 ? 1 : y >= layout.bottom() ? -1 : 0);
            scrollback.select(new TextSelection(selection.anchor(), placeAt(x, Math.max(0, y))));
        }
    }

    /** Returns the selected text, which may be empty, and ends the selection. */
    public String takeSelection() {
        String text = scrollback.selectedText();
        scrollback.select(null);
        return text;
    }

    private TextSelection.Place placeAt(int x, int y) {
        if (y >= layout.rowsBottom()) {
            return new TextSelection.Place(scrollback.rowInView(0), Integer.MAX_VALUE);
        }
        return new TextSelection.Place(
                scrollback.rowInView((layout.rowsBottom() - 1 - y) / layout.lineHeight()),
                Math.max(0, Math.round((float) (x - layout.left()) / layout.cellWidth())));
    }

    public void press(ConsoleKey key) {
        if (!open) {
            return;
        }
        CompletionMenu shown = menu;
        menu = null;
        switch (key) {
            case LEFT -> input.moveTo(input.previousCharacter());
            case RIGHT -> input.moveTo(input.nextCharacter());
            case WORD_LEFT -> input.moveTo(input.previousWord());
            case WORD_RIGHT -> input.moveTo(input.nextWord());
            case HOME -> input.moveTo(0);
            case END -> input.moveTo(input.length());
            case BACKSPACE -> input.deleteTo(input.previousCharacter());
            case DELETE -> input.deleteTo(input.nextCharacter());
            case DELETE_WORD -> input.deleteTo(input.previousWord());
            case DELETE_TO_START -> input.deleteTo(0);
            case DELETE_TO_END -> input.deleteTo(input.length());
            case UP -> recall(1);
            case DOWN -> recall(-1);
            case PAGE_UP -> scrollback.scrollPages(1);
            case PAGE_DOWN -> scrollback.scrollPages(-1);
            case SCROLL_TO_START -> scrollback.scroll(Integer.MAX_VALUE);
            case SCROLL_TO_END -> scrollback.scrollToEnd();
            case TAB -> complete(shown, 1);
            case BACK_TAB -> complete(shown, -1);
            case ENTER -> {
                run(input.text());
                clearLine();
            }
            case ESCAPE -> {
                if (shown == null && !console.cancel()) {
                    open = input.length() > 0;
                    clearLine();
                }
            }
            case CANCEL -> {
                console.cancel();
                clearLine();
            }
        }
    }

    @Nullable
    CompletionMenu menu() {
        return menu;
    }

    private void show(Message message) {
        notices.take(message);
        if (message instanceof Message.Echo echo) {
            lastCommandTypedHere = echo.origin() == Origin.WINDOW;
            if (echo.origin() == Origin.TERMINAL) {
                scrollback.scrollToEnd();
            }
        }
        if (message instanceof Message.Answer && lastCommandTypedHere) {
            scrollback.addAnswer(message.lines());
        } else if (!(message instanceof Message.Progress)) {
            scrollback.add(message.lines());
        }
    }

    private void run(String text) {
        stepsBack = 0;
        scrollback.select(null);
        scrollback.scrollToEnd();
        history.add(text);
        console.submit(text, Origin.WINDOW);
    }

    private void clearLine() {
        input.set("");
        stepsBack = 0;
    }

    private void recall(int steps) {
        if (stepsBack == 0) {
            recalled = history.lines();
            draft = input.text();
        }
        int wanted = stepsBack + steps;
        if (wanted >= 0 && wanted <= recalled.size()) {
            stepsBack = wanted;
            input.set(wanted == 0 ? draft : recalled.get(recalled.size() - wanted));
        }
    }

    private void complete(@Nullable CompletionMenu shown, int step) {
        if (shown != null) {
            shown.cycle(input, step);
            menu = shown;
            return;
        }
        Completion completion = console.complete(input.text().substring(0, input.cursor()));
        List<Candidate> candidates = completion.candidates();
        if (candidates.size() == 1) {
            Candidate only = candidates.get(0);
            input.deleteTo(completion.start());
            input.insert(completion.spell(only.value(), only.endsWord()) + (only.endsWord() ? " " : ""));
        } else if (candidates.size() > 1) {
            input.deleteTo(completion.start());
            input.insert(completion.spell(completion.commonPrefix(), false));
            menu = new CompletionMenu(completion);
        }
    }
}
