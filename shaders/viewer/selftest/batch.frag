// Writes the two numbers that batch.vert passes on.
flat in uvec2 numbers;

layout(location = 0) out uvec4 result;

void main() {
    result = uvec4(numbers, 0u, 0u);
}
