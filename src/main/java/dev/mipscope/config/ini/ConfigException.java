package dev.mipscope.config.ini;

/** A setting or a file was refused. The message is for the user, with one line for each error. */
public final class ConfigException extends Exception {
    public ConfigException(String message) {
        super(message);
    }
}
